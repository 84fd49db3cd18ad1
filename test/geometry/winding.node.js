import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { assertProperty, getTriangles, parseObjText } from '../support/meshes.js';
import { createBoxObj, createSphereObj, flipFaces } from '../support/models.js';

const computeDot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** Returns the corners of the triangles with nonzero area, each with its unit `faceNormal`. */
async function parseCorners(text) {
  return getTriangles(await parseObjText(text)).flatMap((corners) => {
    const [u, v] = [1, 2].map((i) =>
      corners[i].position.map((value, axis) => value - corners[0].position[axis]),
    );
    const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const length = Math.hypot(...cross);
    if (length < 1e-9) return [];
    return corners.map((corner) => ({
      ...corner,
      faceNormal: cross.map((value) => value / length),
    }));
  });
}

const MESHES = {
  'a box': createBoxObj(1, 2, 3),
  'a sphere': createSphereObj(8),
  'a box with "s 1"': `s 1\n${createBoxObj(1, 2, 3)}`,
  'a sphere with "s 1"': `s 1\n${createSphereObj(8)}`,
};

describe('computed normals with mixed winding', () => {
  for (const [name, obj] of Object.entries(MESHES)) {
    it(`equal the clean normals up to sign, on the side of their own face, for ${name}`, async () => {
      const cleanCorners = Map.groupBy(await parseCorners(obj), ({ position }) => position.join());
      const faceCount = obj.match(/^f /gm).length;
      const flagsArbitrary = fc.array(fc.boolean(), { minLength: faceCount, maxLength: faceCount });
      await assertProperty(
        fc.asyncProperty(flagsArbitrary, async (isFlipped) => {
          for (const { position, normal, faceNormal } of await parseCorners(
            flipFaces(obj, (i) => isFlipped[i]),
          )) {
            assert.ok(computeDot(normal, faceNormal) > 0, `normal [${normal}] is behind its face`);
            // Each pole is many vertices, and flipping a quad there changes which of them it uses.
            if (Math.hypot(position[0], position[2]) < 1e-6) continue;
            // On a convex mesh, a position and a plane identify the corner.
            const hasMatch = cleanCorners
              .get(position.join())
              .some(
                (clean) =>
                  Math.abs(computeDot(clean.faceNormal, faceNormal)) > 0.9999 &&
                  Math.abs(computeDot(clean.normal, normal)) > 0.9999,
              );
            assert.ok(hasMatch, `normal [${normal}] at [${position}] differs from the clean mesh`);
          }
        }),
        50,
      );
    });
  }
});
