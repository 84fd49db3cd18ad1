import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { appendHtml, loadModel } from '../support/dom.js';
import { LAYERED_SQUARES } from '../support/models.js';
import { CUTOUT_FILES } from '../support/textures.js';
import { ORTHO_VIEW, projectToPixel } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const createHotspotHtml = (position, slot = 'hotspot') =>
  `<button slot="${slot}" data-position="${position}">Here</button>`;

const hasHiddenAttribute = (element) => element.hasAttribute('data-hidden');

const getClientCenter = (element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
};

describe('hotspots', () => {
  it('track data-position, and have data-hidden while occluded', async () => {
    const element = await loadModel(
      LAYERED_SQUARES,
      ORTHO_VIEW,
      createHotspotHtml('0.8 0.8 0') + createHotspotHtml('0 0 0', 'hotspot-2'),
    );
    const [visibleHotspot, occludedHotspot] = element.children;
    expectNear(getClientCenter(visibleHotspot), projectToPixel(0.8, 0.8), 1);
    expect([hasHiddenAttribute(visibleHotspot), hasHiddenAttribute(occludedHotspot)]).to.eql([
      false,
      true,
    ]);
    element.model.groups[1].style.visibility = 'hidden';
    await waitUntil(() => !hasHiddenAttribute(occludedHotspot));
    expectNear(getClientCenter(occludedHotspot), [100, 100], 1);
    visibleHotspot.dataset.position = '-0.8 0 0';
    await waitUntil(() => Math.abs(getClientCenter(visibleHotspot)[0] - 60) < 1);
  });

  it('are visible through the holes of a cutout', async () => {
    const element = await loadModel(
      CUTOUT_FILES,
      ORTHO_VIEW,
      createHotspotHtml('-0.5 0.2 0') + createHotspotHtml('0.5 0.2 0', 'hotspot-2'),
    );
    expect([...element.children].map(hasHiddenAttribute)).to.eql([true, false]);
  });

  it("can be appended after load, and follow their group's transform and visibility", async () => {
    const element = await loadModel(LAYERED_SQUARES, ORTHO_VIEW);
    const hotspot = appendHtml(createHotspotHtml('0 0.2 0.5'), element);
    const { style } = element.model.groups[1];
    style.transform = 'translateX(1px)';
    await waitUntil(() => Math.abs(getClientCenter(hotspot)[0] - 150) < 1);
    expect(hasHiddenAttribute(hotspot)).to.equal(false);
    style.visibility = 'hidden';
    await waitUntil(() => hasHiddenAttribute(hotspot));
  });
});
