import { expect } from 'chai';
import { loadModel, setAttributes } from '../support/dom.js';
import { createBoxObj, SQUARE, translateObj } from '../support/models.js';
import { computeMismatchRatio, readSnapshotPixels } from '../support/pixels.js';

/** Returns OBJ text for a box with the minimum corner `min` and the extents `size`. */
function createPlacedBox(min, size) {
  const halfSize = size.map((extent) => extent / 2);
  return translateObj(
    createBoxObj(...halfSize),
    min.map((value, axis) => value + halfSize[axis]),
  );
}

const CENTERED_BOX = createBoxObj(1, 2, 3);
const BOX_ON_Z_ZERO = createPlacedBox([-1, -2, 0], [2, 4, 10]);
/** Returns a pyramid that points along +z, from a base of 20 by 20 with the corner `min`. */
const createPyramid = (min) =>
  translateObj(
    'v 0 0 0\nv 20 0 0\nv 20 20 0\nv 0 20 0\nv 10 10 10\nf 4 3 2 1\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n',
    min,
  );
const MINEWAYS_HEADER =
  '# Wavefront OBJ file made by Mineways version 2.24\n# Make Z the up direction instead of Y:';

describe('up="auto"', () => {
  for (const [name, obj, expectedUp] of [
    ['a centered model', CENTERED_BOX, 'y'],
    ['a model on z = 0', BOX_ON_Z_ZERO, 'z'],
    ['a model 1% above z = 0', createPlacedBox([-1, -2, 0.1], [2, 4, 10]), 'z'],
    ['a model 1% below z = 0', createPlacedBox([-1, -2, -0.1], [2, 4, 10]), 'z'],
    ['a model 3% above z = 0', createPlacedBox([-1, -2, 0.3], [2, 4, 10]), 'y'],
    ['a model on y = 0', createPlacedBox([-1, 0, -5], [2, 4, 10]), 'y'],
    ['a model on z = 0 and within 1% of y = 0', createPlacedBox([-1, 0.04, 0], [2, 4, 10]), 'y'],
    ['a relief with 9% depth', createPlacedBox([-5, -2, 0], [10, 4, 0.9]), 'y'],
    ['a slab with 11% depth', createPlacedBox([-5, -2, 0], [10, 4, 1.1]), 'z'],
    ['a flat square', SQUARE, 'y'],
    ['survey coordinates', createPlacedBox([500_000, 4_000_000, 120], [20, 30, 10]), 'z'],
    [
      'negative survey coordinates',
      createPlacedBox([-500_000, -4_000_000, 120], [20, 30, 10]),
      'z',
    ],
    [
      'survey coordinates in x and z',
      createPlacedBox([500_000, 120, 4_000_000], [20, 10, 30]),
      'y',
    ],
    ['a model that is far on all axes', createPlacedBox([1e6, 1e6, 1e6], [20, 30, 10]), 'y'],
    ['a building on a slab below z = 0, beside the origin', createPyramid([8, 8, -1]), 'z'],
    ['a wall ornament about the z axis', createPyramid([-10, -10, -1]), 'y'],
    ['a wall cabinet, which has a base on y too', createPlacedBox([8, 8, -1], [20, 20, 10]), 'y'],
    ['a Tinkercad header', `# Object Export From Tinkercad Server 2015\n${CENTERED_BOX}`, 'z'],
    ['a Mineways header with z up', `${MINEWAYS_HEADER} YES\n${CENTERED_BOX}`, 'z'],
    ['a Mineways header with y up, on z = 0', `${MINEWAYS_HEADER} no\n${BOX_ON_Z_ZERO}`, 'y'],
    ['a Blender header', `# Blender 4.2.0\n${CENTERED_BOX}`, 'y'],
    ['a Blender header, on z = 0', `# Blender 4.2.0\n${BOX_ON_Z_ZERO}`, 'z'],
    ['a Rhino header', `# Rhino\n${CENTERED_BOX}`, 'y'],
  ]) {
    it(`is ${expectedUp} for ${name}`, async () => {
      expect((await loadModel(obj)).model.up).to.equal(expectedUp);
    });
  }

  it('renders like the explicit axis, which overrides it', async () => {
    const element = await loadModel(BOX_ON_Z_ZERO);
    const automaticPixels = await readSnapshotPixels(element);
    for (const [up, expectedUp] of [
      ['y', 'y'],
      ['z', 'z'],
      ['-x', '-x'],
      ['auto', 'z'],
    ]) {
      const pixels = await readSnapshotPixels(setAttributes(element, { up }));
      expect(element.model.up).to.equal(expectedUp);
      expect(computeMismatchRatio(pixels, automaticPixels) === 0, up).to.equal(expectedUp === 'z');
    }
  });
});
