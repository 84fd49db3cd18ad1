import { expect } from 'chai';
import { expectOneWarning } from '../support/assertions.js';
import { loadModel } from '../support/dom.js';
import { createBoxObj, createFarTriangleObj, createSphereObj } from '../support/models.js';
import { computeMismatchRatio, readSnapshotPixels } from '../support/pixels.js';

describe('framing with stray geometry', () => {
  for (const [name, obj] of Object.entries({
    cube: createBoxObj(1, 1, 1),
    sphere: createSphereObj(12),
  })) {
    for (const distance of [1000, 1e9]) {
      it(`ignores a triangle ${distance} units from a ${name}`, async () => {
        const element = await loadModel(obj + createFarTriangleObj(distance));
        expectOneWarning(element.model, 'stray-geometry');
        expect(element.model.bounds).to.eql({ min: [-1, -1, -1], max: [distance + 1, 1, 1] });
        const expected = await readSnapshotPixels(await loadModel(obj));
        expect(computeMismatchRatio(await readSnapshotPixels(element), expected)).to.be.at.most(
          0.02,
        );
      });
    }
  }
});
