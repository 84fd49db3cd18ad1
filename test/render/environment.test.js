import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { encodeGray } from '../support/colors.js';
import { setAttributes } from '../support/dom.js';
import { createModelFiles, createSphereObj, SQUARE } from '../support/models.js';
import { encodeExr, encodeHdr, encodePng, servePanorama } from '../support/panoramas.js';
import {
  encodeColor,
  getPixelAt,
  LINEAR_VIEW,
  loadSmallModel,
  moveCamera,
  readPixelAt,
  startSmallLoad,
} from '../support/pbr.js';
import { computeMaxDifference, readCanvasPixels, readSnapshotPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { recordEvents } from '../support/spies.js';
import { waitUntil } from '../support/wait.js';

const WHITE_SQUARE = createModelFiles(SQUARE, 'Kd 1 1 1');

/** Returns a different color for each of the six dominant axis directions. */
function getAxisColor(direction) {
  const magnitudes = direction.map(Math.abs);
  const axis = magnitudes.indexOf(Math.max(...magnitudes));
  return [0, 1, 2].map((i) => ((i === axis) === direction[axis] > 0 ? 0.75 : 0.25));
}

describe('environment-image', () => {
  for (const [name, encodePanorama, scale] of [
    ['a.hdr', encodeHdr, 8],
    ['a.exr', encodeExr, 8],
    ['a.png', encodePng, 1],
  ]) {
    it(`orients ${name} as three.js does, fixed to the scene`, async () => {
      const file = encodePanorama((vector) => getAxisColor(vector).map((value) => value * scale));
      const element = await loadSmallModel(
        createModelFiles(createSphereObj(24), 'Kd 1 1 1\nPm 1\nPr 0'),
        `${LINEAR_VIEW} exposure="${1 / scale}" ${await servePanorama(file, name)}`,
      );
      expect(element.model.warnings).to.eql([]);
      const expectReflection = (pixels, x, y, direction) =>
        expectNear(getPixelAt(pixels, x, y), encodeColor(getAxisColor(direction)), 4);
      // At a radius of 0.7, the mirror sphere reflects the view ray through 90°.
      const frontPixels = await readSnapshotPixels(element);
      expectReflection(frontPixels, 0, 0, [0, 0, 1]);
      expectReflection(frontPixels, 0.7, 0, [1, 0, 0]);
      expectReflection(frontPixels, -0.7, 0, [-1, 0, 0]);
      expectReflection(frontPixels, 0, 0.7, [0, 1, 0]);
      await moveCamera(element, 90, 90, 2);
      const sidePixels = await readSnapshotPixels(element);
      expectReflection(sidePixels, 0, 0, [1, 0, 0]);
      expectReflection(sidePixels, 0.7, 0, [0, 0, -1]);
    });
  }

  it('delays load until the panorama lights the canvas', async () => {
    const directory = await serveFiles({
      'a.hdr': { body: encodeHdr(() => [0.25, 0.25, 0.25]), isStalled: true },
    });
    const element = await startSmallLoad(
      WHITE_SQUARE,
      `${LINEAR_VIEW} environment-image="${directory.url}a.hdr"`,
    );
    const loadEvents = recordEvents(element, 'load');
    // An element that starts later and has no panorama loads in the meantime.
    await loadSmallModel(WHITE_SQUARE, LINEAR_VIEW);
    await waitUntil(() => directory.countRequests('a.hdr'));
    expect(loadEvents).to.have.length(0);
    await directory.resumeResponses();
    await element.ready;
    expectNear(getPixelAt(readCanvasPixels(element)), encodeGray(0.25));
  });

  it('uses the studio and warns if the file is missing, truncated or not an image', async () => {
    const studioPixels = await readSnapshotPixels(await loadSmallModel(WHITE_SQUARE, LINEAR_VIEW));
    for (const file of [{ status: 404 }, encodeHdr(() => [1, 1, 1]).slice(0, 999), '<html>']) {
      const element = await loadSmallModel(
        WHITE_SQUARE,
        `${LINEAR_VIEW} ${await servePanorama(file)}`,
      );
      expectOneWarning(element.model, 'missing-environment', /a\.hdr/);
      expect(computeMaxDifference(await readSnapshotPixels(element), studioPixels)).to.equal(0);
    }
  });

  it('applies a changed or removed attribute to the next toBlob', async () => {
    const { url } = await serveFiles({ 'a.hdr': encodeHdr(() => [0.25, 0.25, 0.25]) });
    const element = await loadSmallModel(WHITE_SQUARE, LINEAR_VIEW);
    const studioPixel = await readPixelAt(element);
    element.setAttribute('environment-image', `${url}a.hdr`);
    expectNear(await readPixelAt(element), encodeGray(0.25));
    setAttributes(element, { 'environment-image': null });
    expect(await readPixelAt(element)).to.eql(studioPixel);
  });
});
