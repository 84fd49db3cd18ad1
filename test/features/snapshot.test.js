import { expect } from 'chai';
import { expectNear, expectRejection } from '../support/assertions.js';
import { BLUE, WHITE } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createSphereObj, SQUARE } from '../support/models.js';
import { computeMaxDifference, readBlobPixels, waitForPixels } from '../support/pixels.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

describe('toBlob', () => {
  it('renders the same view at any size, tiling large outputs', async () => {
    const element = await loadModel(SQUARE, `${ORTHO_VIEW} ${AMBIENT_ONLY} color="blue"`);
    const initialPixels = await waitForPixels(element);
    const largePixels = await readBlobPixels(await element.toBlob({ width: 8400, height: 400 }));
    expect([
      largePixels.width,
      largePixels.left,
      largePixels.right,
      largePixels.top,
      largePixels.bottom,
    ]).to.eql([8400, 4100, 4300, 100, 300]);
    expect((await readBlobPixels(await element.toBlob({ height: 50 }))).width).to.equal(50);
    expect(computeMaxDifference(initialPixels, await waitForPixels(element))).to.equal(0);
    expect(await expectRejection(element.toBlob({ width: 0 }))).to.be.instanceOf(RangeError);
  });

  it('composites a JPEG over white, and renders while the element is hidden', async () => {
    const element = await loadModel(SQUARE, `${ORTHO_VIEW} ${AMBIENT_ONLY} color="blue" hidden`);
    const blob = await element.toBlob({ type: 'image/jpeg', quality: 1, width: 200, height: 200 });
    const pixels = await readBlobPixels(blob);
    expect(blob.type).to.equal('image/jpeg');
    expectNear([...pixels.getPixel(5, 5), ...pixels.getPixel(100, 100)], [...WHITE, ...BLUE], 3);
  });

  it('shrinks the multisample renderbuffer after a large snapshot of a dense mesh', async () => {
    const element = await loadModel(createSphereObj(80), 'shading="blinn-phong"');
    const storageCalls = spyOn(GL_PROTOTYPE, 'renderbufferStorageMultisample');
    await element.toBlob({ width: 2100, height: 10 });
    expect(storageCalls.at(-1).args[3]).to.equal(2100);
    await waitUntil(async () => (await element.toBlob()) && storageCalls.at(-1).args[3] === 1);
  });
});
