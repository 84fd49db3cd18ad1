import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { createSphereObj, LAYERED_SQUARES } from '../support/models.js';
import { CUTOUT_FILES } from '../support/textures.js';
import { ORTHO_VIEW, projectToPixel } from '../support/views.js';

describe('pick', () => {
  it('returns the nearest hit in file space, or null', async () => {
    const element = await loadModel(LAYERED_SQUARES, ORTHO_VIEW);
    const hit = await element.pick(...projectToPixel(0.2, -0.4));
    expect(hit).to.include({ group: 'front', material: 'sign' });
    expectNear([...hit.position, ...hit.normal], [0.2, -0.4, 0.5, 0, 0, 1], 1e-6);
    expect(await element.pick(...projectToPixel(1.5, 0))).to.equal(null);
    expect(await setAttributes(element, { 'cull-face': 'front' }).pick(100, 100)).to.equal(null);
  });

  it("accounts for hidden groups, group transforms and the element's CSS transform", async () => {
    const element = await loadModel(LAYERED_SQUARES, ORTHO_VIEW);
    const { style } = element.model.groups[1];
    style.visibility = 'hidden';
    expect((await element.pick(100, 100)).group).to.equal('back');
    style.cssText = 'transform: translateX(1.2px)';
    element.style.cssText += 'transform: scale(2); transform-origin: 0 0';
    const hit = await element.pick(...projectToPixel(1.4, 0).map((value) => value * 2));
    expect(hit.group).to.equal('front');
    expectNear(hit.position, [0.2, 0, 0.5], 1e-5);
  });

  for (const [statement, expectedMaterials] of [
    ['map_Kd a.png', ['fence', 'wall']],
    ['map_d a.png', ['fence', 'wall']],
    ['map_Kd -o 0.5 0 a.png', ['wall', 'fence']],
  ]) {
    it(`passes through the holes of "${statement}"`, async () => {
      const library = CUTOUT_FILES['model.mtl'].replace('map_Kd a.png', statement);
      const element = await loadModel({ ...CUTOUT_FILES, 'model.mtl': library }, ORTHO_VIEW);
      const pickMaterial = async (x) => (await element.pick(...projectToPixel(x, 0.2))).material;
      expect([await pickMaterial(-0.5), await pickMaterial(0.5)]).to.eql(expectedMaterials);
    });
  }

  it('matches the analytic position and normal of a sphere', async () => {
    const element = await loadModel(createSphereObj(80), ORTHO_VIEW);
    for (let i = 0; i < 60; i++) {
      const [x, y] = [Math.cos(i * 2.4), Math.sin(i * 2.4)].map(
        (value) => value * Math.sqrt(i / 70),
      );
      const { position, normal } = await element.pick(...projectToPixel(x, y));
      const expected = [x, y, Math.sqrt(1 - x * x - y * y)];
      expectNear([...position, ...normal], [...expected, ...expected], 0.01);
    }
  });
});
