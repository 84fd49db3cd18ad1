import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { findFeatureEdges, findSolids } from '../../src/geometry/topology.ts';
import { assertProperty } from '../support/meshes.js';
import { createTopologyInput, listBoxQuads, listVoxelQuads } from '../support/solids.js';

const BOX = listBoxQuads([0, 0, 0], [1, 2, 3]);
const reverseQuad = (quad) => quad.toReversed();

const listSolidIds = async (...quadLists) => [
  ...new Set((await findSolids(createTopologyInput(...quadLists))).solidIds),
];

/** Returns the length of each feature edge, in increasing order. */
async function listEdgeLengths(degrees, ...quadLists) {
  const input = createTopologyInput(...quadLists);
  const { indices } = await findFeatureEdges(input, (degrees * Math.PI) / 180);
  const getCoordinate = (index, axis) => input.positions[indices[index] * 3 + axis];
  return Array.from({ length: indices.length / 2 }, (_, edge) =>
    Math.hypot(
      ...[0, 1, 2].map((axis) => getCoordinate(edge * 2, axis) - getCoordinate(edge * 2 + 1, axis)),
    ),
  ).toSorted((a, b) => a - b);
}

describe('findSolids', () => {
  it('gives a closed surface a positive ID, and a negative one if it faces inward', async () => {
    assert.deepEqual((await listSolidIds(BOX)).map(Math.sign), [1]);
    assert.deepEqual((await listSolidIds(BOX.map(reverseQuad))).map(Math.sign), [-1]);
  });

  it('gives 0 to an open surface and to a sheet with doubled faces', async () => {
    assert.deepEqual(await listSolidIds(BOX.slice(1)), [0]);
    assert.deepEqual(await listSolidIds([BOX[0], reverseQuad(BOX[0])]), [0]);
  });

  it('joins a solid across submeshes, and separates submeshes that share a face', async () => {
    assert.equal((await listSolidIds(BOX.slice(0, 2), BOX.slice(2))).length, 1);
    const solidIds = await listSolidIds(BOX, listBoxQuads([1, 0, 0], [2, 2, 3]));
    assert.deepEqual(solidIds.map(Math.sign), [1, 1]);
  });

  it('finds a box closed for any winding, and open without any one face', () =>
    assertProperty(
      fc.asyncProperty(fc.nat(63), fc.nat(5), async (flipMask, missingFace) => {
        const quads = BOX.map((quad, i) => ((flipMask >> i) & 1 ? reverseQuad(quad) : quad));
        assert.deepEqual((await listSolidIds(quads)).map(Boolean), [true]);
        assert.deepEqual(await listSolidIds(quads.toSpliced(missingFace, 1)), [0]);
      }),
    ));
});

describe('findFeatureEdges', () => {
  const BOX_EDGE_LENGTHS = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

  it('finds the 12 edges of a box below 90 degrees, and none from there', async () => {
    assert.deepEqual(await listEdgeLengths(89, BOX), BOX_EDGE_LENGTHS);
    assert.deepEqual(await listEdgeLengths(0, BOX), BOX_EDGE_LENGTHS);
    assert.deepEqual(await listEdgeLengths(90, BOX), []);
  });

  it('finds the borders of a sheet at any angle, also with doubled faces', async () => {
    assert.deepEqual(await listEdgeLengths(180, [BOX[0]]), [1, 1, 2, 2]);
    const [a, b, c, d] = BOX[0];
    assert.deepEqual(await listEdgeLengths(30, [BOX[0], [a, d, c, b]]), [1, 1, 2, 2]);
  });

  it('gives each submesh its copy of a shared crease', async () => {
    const input = createTopologyInput(BOX.slice(0, 1), BOX.slice(1));
    assert.deepEqual((await findFeatureEdges(input, 0.5)).indexCounts, [8, 24]);
  });

  it('finds only the outer edges of a subdivided box, for any winding', () =>
    assertProperty(
      fc.asyncProperty(
        fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 3, maxLength: 3 }),
        fc.array(fc.boolean(), { minLength: 54, maxLength: 54 }),
        async ([x, y, z], flips) => {
          const cells = Array.from({ length: x * y * z }, (_, i) => [
            i % x,
            Math.floor(i / x) % y,
            Math.floor(i / x / y),
          ]);
          const quads = listVoxelQuads(cells).map((quad, i) =>
            flips[i] ? reverseQuad(quad) : quad,
          );
          assert.deepEqual(await listEdgeLengths(30, quads), Array(4 * (x + y + z)).fill(1));
        },
      ),
    ));
});
