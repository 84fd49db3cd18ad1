import { expect } from 'chai';
import { expectNear, expectRejection } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { RED } from '../support/colors.js';
import { startLoad } from '../support/dom.js';
import { createMultiTextureFiles } from '../support/models.js';
import { readCanvasPixels } from '../support/pixels.js';
import { createPng } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';

/** Tracks the peak count of `fetch` calls for PNG files that await their response. */
function trackImageFetches() {
  const counts = { activeCount: 0, peakCount: 0 };
  const { fetch } = window;
  window.fetch = (resource, options) => {
    if (!String(resource.url ?? resource).endsWith('.png')) return fetch(resource, options);
    counts.peakCount = Math.max(counts.peakCount, ++counts.activeCount);
    return fetch(resource, options).finally(() => counts.activeCount--);
  };
  registerCleanup(() => (window.fetch = fetch));
  return counts;
}

describe('reference limits', () => {
  it('loads 2,000 textures with at most 16 requests in flight', async () => {
    const image = await createPng(() => RED, 1, 1);
    const imageNames = Array.from({ length: 2000 }, (_, i) => `${i}.png`);
    // The server cannot measure this, as a browser opens only six connections to it.
    const fetchCounts = trackImageFetches();
    const { element, directory } = await startLoad(
      {
        ...createMultiTextureFiles(imageNames.length),
        ...Object.fromEntries(imageNames.map((name) => [name, image])),
      },
      AMBIENT_ONLY,
    );
    expect((await element.ready).warnings).to.eql([]);
    expect(fetchCounts.peakCount).to.be.within(2, 16);
    expect((await directory.getRequestedNames()).slice(2).toSorted()).to.eql(imageNames.toSorted());
    expectNear(readCanvasPixels(element).getPixel(100, 100), RED);
  });

  it('rejects a model with over 10,000 textures', async () => {
    const { element } = await startLoad(createMultiTextureFiles(10_001));
    expect((await expectRejection(element.ready)).code).to.equal('too-large');
  });
});
