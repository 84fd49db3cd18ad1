import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { getBvh } from '../../src/geometry/bvh.ts';
import { computeCrossSection } from '../../src/geometry/cross-section.ts';
import { findSolids } from '../../src/geometry/topology.ts';
import { advanceJob } from '../../src/util/time-slicing.ts';
import { assertNear, assertProperty } from '../support/meshes.js';
import { createTopologyInput, listBoxQuads, listVoxelQuads } from '../support/solids.js';

const listCubeQuads = (halfSize) => listBoxQuads(Array(3).fill(-halfSize), Array(3).fill(halfSize));
const reverseQuads = (quads) => quads.map((quad) => quad.toReversed());

function computeTriangleArea([a, b, c]) {
  const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
  return (
    Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) / 2
  );
}

/** Returns the sum of the triangle areas of each cap, in decreasing order. */
async function listCapAreas(quads, plane = [0, 0, 1, 0.1], triangleCount = quads.length * 2) {
  const input = createTopologyInput(quads);
  const mesh = {
    attributes: { position: input.positions },
    indices: input.indices,
    triangleCount: quads.length * 2,
    submeshes: [{ start: 0, count: input.indices.length, material: 0 }],
  };
  const [bvh, solids] = await Promise.all([getBvh(mesh), findSolids(input)]);
  const job = computeCrossSection(mesh, bvh, solids, [[0, triangleCount]], plane);
  return advanceJob(job, Infinity)
    .value.map(({ points, indices }) => {
      const corners = indices.map((index) => points.slice(index * 3, index * 3 + 3));
      let area = 0;
      for (let i = 0; i < corners.length; i += 3) area += computeTriangleArea(corners.slice(i));
      return area;
    })
    .toSorted((a, b) => b - a);
}

async function assertCapAreas(expected, ...args) {
  const areas = await listCapAreas(...args);
  assert.equal(areas.length, expected.length);
  assertNear(areas, expected);
}

describe('computeCrossSection', () => {
  it('cuts a cube across its diagonal in a regular hexagon', () =>
    assertCapAreas([3 * Math.sqrt(3)], listCubeQuads(1), [...Array(3).fill(3 ** -0.5), 0]));

  it('cuts a cube through two opposite edges', () =>
    assertCapAreas([4 * Math.SQRT2], listCubeQuads(1), [Math.SQRT1_2, Math.SQRT1_2, 0, 0]));

  it('gives nested solids a cap each', () =>
    assertCapAreas([16, 4], [...listCubeQuads(2), ...listCubeQuads(1)]));

  it('leaves a cavity open, and caps a solid inside it', async () => {
    const quads = [...listCubeQuads(3), ...reverseQuads(listCubeQuads(2)), ...listCubeQuads(1)];
    await assertCapAreas([36 - 16, 4], quads);
    await assertCapAreas([36 - 16, 4], reverseQuads(quads));
  });

  it('caps a solid that the file lists twice', () =>
    assertCapAreas([4], [...listCubeQuads(1), ...listCubeQuads(1)]));

  it('gives no cap to an open surface, even if the plane cuts it in a loop', () =>
    assertCapAreas([], listCubeQuads(1).slice(1)));

  it('gives no cap to a solid of which part is outside the ranges', () =>
    assertCapAreas([], listCubeQuads(1), [0, 0, 1, 0.1], 10));

  for (const keepsSharedFaces of [false, true]) {
    it(`covers the cut cells of random voxels ${keepsSharedFaces ? 'with' : 'without'} shared faces`, () =>
      assertProperty(
        fc.asyncProperty(
          fc.array(fc.nat(9), { minLength: 64, maxLength: 64 }),
          fc.integer({ min: 1, max: 8 }),
          fc.record({ axis: fc.nat(2), layer: fc.nat(3), sign: fc.constantFrom(1, -1) }),
          fc.constantFrom(1e-6, 0.3, 0.5),
          async (densities, threshold, { axis, layer, sign }, fraction) => {
            const cells = densities.flatMap((density, i) =>
              density >= threshold ? [[i & 3, (i >> 2) & 3, i >> 4]] : [],
            );
            const plane = [0, 0, 0, (layer + fraction) * sign].with(axis, sign);
            const areas = await listCapAreas(listVoxelQuads(cells, keepsSharedFaces), plane);
            assertNear(
              [areas.reduce((a, b) => a + b, 0)],
              [cells.filter((cell) => cell[axis] === layer).length],
            );
          },
        ),
      ));
  }

  it('leaves the bore of a tube open for any winding', () =>
    assertProperty(
      fc.asyncProperty(fc.array(fc.boolean(), { minLength: 32, maxLength: 32 }), (flips) => {
        const cells = [0, 1, 2, 3, 5, 6, 7, 8].map((i) => [i % 3, Math.floor(i / 3), 0]);
        return assertCapAreas(
          [8],
          listVoxelQuads(cells).map((quad, i) => (flips[i] ? quad.toReversed() : quad)),
        );
      }),
    ));
});
