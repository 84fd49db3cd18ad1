import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { parseObj } from '../../src/formats/obj/index.ts';

export const parseObjText = (text) => parseObj(Buffer.from(text, 'latin1'));

export const assertProperty = (property, numRuns = 200) =>
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns });

export const joinWarningMessages = ({ warnings }) =>
  warnings.map(({ message }) => message).join('\n');

const getVector = (array, vertex) => [...array.subarray(vertex * 3, vertex * 3 + 3)];

/** Returns three `{ position, normal }` corners per triangle, in file coordinates. */
export const getTriangles = ({ positions, normals, indices, origin, triangles }) =>
  Array.from({ length: triangles }, (_, triangle) =>
    [...indices.subarray(triangle * 3, triangle * 3 + 3)].map((vertex) => ({
      position: getVector(positions, vertex).map((value, axis) => value + origin[axis]),
      normal: getVector(normals, vertex),
    })),
  );

export function assertNear(actual, expected, tolerance = 1e-5) {
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance),
    `expected [${actual}] to be within ${tolerance} of [${expected}]`,
  );
}

export function assertValidMesh(mesh) {
  const { positions, normals, uvs, colors, indices, vertices, ranges, bounds } = mesh;
  assert.deepEqual(
    [positions.length, normals.length, uvs?.length ?? vertices * 2, colors?.length ?? vertices * 4],
    [3, 3, 2, 4].map((size) => size * vertices),
  );
  for (const values of [positions, normals, uvs ?? [], bounds.min, bounds.max])
    assert.ok(values.every(Number.isFinite));
  assert.ok(indices.every((index) => index < vertices));
  assert.equal(indices.length, mesh.triangles * 3 + mesh.lines * 2 + mesh.points);
  let end = 0;
  for (const { start, count, corners, material, group, object } of ranges) {
    assert.deepEqual([start, count % corners], [end, 0]);
    assert.ok(material < mesh.materials.length && Math.max(group, object) < mesh.groups.length);
    end += count;
  }
  assert.equal(end, indices.length);
}
