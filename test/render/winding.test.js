import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import {
  createBoxObj,
  createModelFiles,
  createRectangleObj,
  createSphereObj,
  flipFaces,
  SQUARE,
} from '../support/models.js';
import {
  computeMismatchRatio,
  readSnapshotPixels,
  waitForPixels,
  waitForSidePixels,
} from '../support/pixels.js';
import { AMBIENT_ONLY, ORTHO_VIEW, projectToPixel, REAR_ORTHO_VIEW } from '../support/views.js';

const SPHERE = createSphereObj(12);

/** Returns SPHERE with a `vn` of `sign` times the position at each vertex. */
const createSphereWithNormals = (sign) =>
  SPHERE.replaceAll(
    /^v (.*)$/gm,
    (line, terms) =>
      `${line}\nvn ${terms
        .split(' ')
        .map((term) => sign * term)
        .join(' ')}`,
  ).replaceAll(/^f .*$/gm, (line) => line.replaceAll(/\d+/g, '$&//$&'));

const isEveryThird = (faceIndex) => faceIndex % 3 === 0;
const renderModel = async (files, attributes) =>
  readSnapshotPixels(await loadModel(files, attributes));

describe('inconsistent winding under default settings', () => {
  const cleanWithNormals = createSphereWithNormals(1);
  const box = createBoxObj(1, 2, 3);
  for (const [name, obj, cleanObj] of [
    ['a box with some faces flipped', flipFaces(box, isEveryThird), box],
    ['a sphere with some faces flipped', flipFaces(SPHERE, isEveryThird), SPHERE],
    [
      'some faces flipped, with correct vn',
      flipFaces(cleanWithNormals, isEveryThird),
      cleanWithNormals,
    ],
    ['all faces flipped, with correct vn', flipFaces(cleanWithNormals), cleanWithNormals],
    ['correct faces with inverted vn', createSphereWithNormals(-1), cleanWithNormals],
    [
      'all faces flipped, with inverted vn',
      flipFaces(createSphereWithNormals(-1)),
      cleanWithNormals,
    ],
  ]) {
    it(`renders ${name} like the clean mesh`, async () => {
      expect(
        computeMismatchRatio(await renderModel(obj), await renderModel(cleanObj)),
      ).to.be.at.most(0.02);
    });
  }

  it('renders a sphere with some faces flipped like the clean mesh, with normals="smooth"', async () => {
    const attributes = 'normals="smooth" occlusion-intensity="0"';
    const actual = await renderModel(flipFaces(SPHERE, isEveryThird), attributes);
    expect(computeMismatchRatio(actual, await renderModel(SPHERE, attributes))).to.be.below(0.02);
  });

  it('is shaded one-sided with two-sided="false"', async () => {
    const oneSided = await renderModel(flipFaces(box), 'two-sided="false"');
    expect(computeMismatchRatio(oneSided, await renderModel(box))).to.be.above(0.05);
  });
});

describe('twin faces', () => {
  for (const [vertexType, twinObj] of Object.entries({
    shared: 'f 4 3 2 1\n',
    'shared, rotated': 'f 3 2 1 4\n',
    duplicated: flipFaces(SQUARE),
  })) {
    const createTwinFiles = (opacity) => ({
      'model.obj': `mtllib a.mtl\nusemtl front\n${SQUARE}usemtl back\n${twinObj}`,
      'a.mtl': `newmtl front\nKd 1 0 0\nd ${opacity}\nnewmtl back\nKd 0 0 1\nd ${opacity}`,
    });

    for (const [material, view, color] of [
      ['front', ORTHO_VIEW, RED],
      ['back', REAR_ORTHO_VIEW, BLUE],
    ]) {
      for (const opacity of [1, 0.5]) {
        it(`with ${vertexType} vertices and opacity ${opacity} show and pick only the ${material} from its side`, async () => {
          const element = await loadModel(createTwinFiles(opacity), `${view} ${AMBIENT_ONLY}`);
          const pixels = await waitForPixels(element);
          // One sample in each quadrant that the two diagonals delimit.
          for (const point of [
            [0.6, 0],
            [-0.6, 0],
            [0, 0.6],
            [0, -0.6],
          ]) {
            expectNear(pixels.getPixel(...projectToPixel(...point)), color.with(3, 255 * opacity));
            expect((await element.pick(...projectToPixel(...point))).material).to.equal(material);
          }
        });
      }
    }
  }

  it('leave a face without a twin visible from behind', async () => {
    const twinObj = createRectangleObj(-1, -1, 0, 1);
    const files = createModelFiles(
      twinObj + flipFaces(twinObj) + createRectangleObj(0, -1, 1, 1),
      'Kd 1 0 0\nd 0.5',
    );
    const element = await loadModel(files, `${REAR_ORTHO_VIEW} ${AMBIENT_ONLY}`);
    expectNear(await waitForSidePixels(element), [255, 0, 0, 128, 255, 0, 0, 128]);
  });
});
