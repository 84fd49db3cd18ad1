import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import {
  assertNear,
  assertProperty,
  assertValidMesh,
  getTriangles,
  parseObjText,
} from '../support/meshes.js';
import {
  createBoxObj,
  createFarTriangleObj,
  createRectangleObj,
  createSphereObj,
  SQUARE,
  translateObj,
} from '../support/models.js';

const getWarningCodes = ({ warnings }) => warnings.map(({ code }) => code);

describe('stray geometry', () => {
  for (const [name, obj] of Object.entries({
    cube: createBoxObj(1, 1, 1),
    sphere: createSphereObj(10),
  })) {
    for (const [strayName, strayObj] of Object.entries({
      'a far triangle': createFarTriangleObj(9999),
      'a face with a far vertex': 'v 10000 0 0\nf 1 2 -1\n',
    })) {
      it(`is reported, and stays in the bounds, for a ${name} with ${strayName}`, async () => {
        const mesh = await parseObjText(obj + strayObj);
        assertValidMesh(mesh);
        assert.deepEqual(getWarningCodes(mesh), ['stray-geometry']);
        assert.deepEqual(mesh.bounds, { min: [-1, -1, -1], max: [10_000, 1, 1] });
        assert.equal(mesh.triangles, (await parseObjText(obj)).triangles + 1);
      });
    }
  }

  for (const [name, obj] of Object.entries({
    'a cube with a far square': createBoxObj(1, 1, 1) + createRectangleObj(999, 0, 1000, 1),
    'a sphere with twelve far triangles':
      createSphereObj(10) + createFarTriangleObj(999).repeat(12),
  })) {
    it(`is reported for ${name}`, async () => {
      const mesh = await parseObjText(obj);
      assert.deepEqual(getWarningCodes(mesh), ['stray-geometry']);
      assertNear(mesh.origin, [0, 0, 0]);
    });
  }

  it('does not reduce the precision of the rest', () =>
    assertProperty(
      fc.asyncProperty(
        fc.integer({ min: -1e6, max: 1e6 }),
        fc.constantFrom(1e9, -1e9),
        async (offset, distance) => {
          const obj = translateObj(createSphereObj(6), [offset, 0, 0]);
          const expected = getTriangles(await parseObjText(obj)).flat();
          const actual = getTriangles(
            await parseObjText(obj + createFarTriangleObj(distance)),
          ).flat();
          for (const [i, { position }] of expected.entries())
            assertNear(actual[i].position, position);
        },
      ),
      20,
    ));

  for (const [name, obj] of Object.entries({
    'two equal clusters far apart':
      SQUARE.repeat(50) + createRectangleObj(9999, -1, 10_001, 1).repeat(50),
    'two squares far apart': SQUARE + createRectangleObj(9999, -1, 10_001, 1),
    'a triangle five diameters away': createSphereObj(10) + createFarTriangleObj(10),
    'an unreferenced far vertex': `${createSphereObj(10)}v 1e9 0 0\n`,
    'a long, thin box': createBoxObj(1000, 1, 1),
  })) {
    it(`is not reported for ${name}`, async () =>
      assert.deepEqual((await parseObjText(obj)).warnings, []));
  }
});
