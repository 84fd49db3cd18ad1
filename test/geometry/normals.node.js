import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertNear, assertValidMesh, getTriangles, parseObjText } from '../support/meshes.js';
import { createBoxObj, createSphereObj, SQUARE } from '../support/models.js';

const parseCorners = async (text) => getTriangles(await parseObjText(text)).flat();

describe('computed normals', () => {
  it('are flat on a box, unless its faces share a smoothing group', async () => {
    for (const { normal } of await parseCorners(createBoxObj(1, 2, 3)))
      assert.deepEqual(
        normal.map(Math.abs).toSorted((a, b) => a - b),
        [0, 0, 1],
      );
    for (const { position, normal } of await parseCorners(`s 1\n${createBoxObj(1, 1, 1)}`))
      assertNear(
        normal,
        position.map((value) => value / Math.sqrt(3)),
      );
  });

  it('are smooth on a coarse sphere whose diagonal faces differ by more than 40°', async () => {
    const equatorCorners = (await parseCorners(createSphereObj(6))).filter(
      ({ position }) => Math.abs(position[1]) < 0.6,
    );
    for (const { position, normal } of equatorCorners) assertNear(normal, position, 0.07);
    assert.equal(new Set(equatorCorners.map(({ normal }) => normal.join())).size, 36);
  });

  it('are continuous across a UV seam', async () => {
    const mesh = await parseObjText(
      'v -1 0 0\nv 0 0 0.2\nv 0 1 0.2\nv 1 0 0\nvt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 2/2 4/2 3/2',
    );
    const seamCorners = getTriangles(mesh)
      .flat()
      .filter(({ position }) => !position[0]);
    assert.deepEqual([mesh.vertices, seamCorners.length], [6, 4]);
    for (const { normal } of seamCorners) assertNear(normal, [0, 0, 1]);
  });

  it('are opposite on coincident faces with opposite winding', async () => {
    for (const smoothing of ['', 's 1\n']) {
      const corners = await parseCorners(`${smoothing}${SQUARE}f 4 3 2 1`);
      assert.deepEqual(
        corners.map(({ normal }) => normal[2]),
        [...Array(6).fill(1), ...Array(6).fill(-1)],
      );
    }
  });

  it('are generated only for corners without a normal', async () => {
    const corners = await parseCorners('v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nf 1//1 2 3//1');
    assertNear(
      corners.flatMap(({ normal }) => normal),
      [0, 0.6, 0.8, 0, 0, 1, 0, 0.6, 0.8],
    );
  });

  it('are valid for a vertex shared by 100,000 faces', async () => {
    const rimVertices = Array.from(
      { length: 100_001 },
      (_, i) => `v ${Math.cos(i / 1e3)} ${Math.sin(i / 1e3)} ${(i % 2) / 10}\n`,
    ).join('');
    const faces = Array.from({ length: 100_000 }, (_, i) => `f 1 ${i + 2} ${i + 3}\n`).join('');
    for (const smoothing of ['', 's off\n'])
      assertValidMesh(await parseObjText(`v 0 0 0\n${rimVertices}${smoothing}${faces}`));
  });
});
