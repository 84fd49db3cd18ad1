import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertValidMesh, joinWarningMessages, parseObjText } from '../../support/meshes.js';
import { SQUARE, TRIANGLE_VERTICES } from '../../support/models.js';

describe('parseObj faces', () => {
  it('deduplicates vertices, and excludes unreferenced ones from the bounds', async () => {
    const mesh = await parseObjText(`v 9 9 9\n${SQUARE}f 2 3 4`);
    assert.deepEqual(
      [mesh.vertices, mesh.triangles, mesh.bounds],
      [4, 3, { min: [-1, -1, 0], max: [1, 1, 0] }],
    );
  });

  it('resolves forward references, and counts a NaN vertex in the indexing', async () => {
    const mesh = await parseObjText(
      `f 2 3 4\nf 1 2 3\nv 1.#QNAN -nan(ind) inf\n${TRIANGLE_VERTICES}`,
    );
    assert.equal(mesh.triangles, 1);
    assert.match(joinWarningMessages(mesh), /^model\.obj, line 2: skipped a face[^\n]*$/);
  });

  for (const face of [
    '1',
    '1 9',
    '',
    '0 1 2',
    '1 2 4294967299',
    '1 2 -4',
    '1 2 x',
    '1 2 3.5',
    '1 2 -0',
    '/1 2 3',
    '1 / 1 2 / 2 3 / 3',
    '1/1/1/1 2 3',
    '1 2 2.5e0',
  ]) {
    it(`drops the invalid face "${face}"`, async () => {
      const mesh = await parseObjText(`${TRIANGLE_VERTICES}f 1 2 3\nf ${face}\n`);
      assertValidMesh(mesh);
      assert.equal(mesh.triangles, 1);
      assert.match(joinWarningMessages(mesh), /line 5/);
    });
  }

  for (const face of [
    '1.0 2.000 3.',
    '1, 2, 3',
    '+1 +2 +3',
    '1/ 2// 3//0',
    '1.000000000000000000e+00 20e-1 -1.0E0',
    '1 /0 2 3',
    '0000000001 2 3#4',
  ]) {
    it(`parses the face "${face}"`, async () => {
      const mesh = await parseObjText(`${TRIANGLE_VERTICES}f ${face}\n`);
      assert.deepEqual([[...mesh.indices], mesh.warnings], [[0, 1, 2], []]);
    });
  }

  it('preserves the index order of a 100,000-triangle strip with one or two groups', async () => {
    const triangleCount = 1e5;
    const positions = Array.from(
      { length: triangleCount + 2 },
      (_, i) => `v ${i >> 1} ${i & 1} 0\n`,
    );
    const faces = Array.from({ length: triangleCount }, (_, i) => [
      i + (i & 1),
      i + 1 - (i & 1),
      i + 2,
    ]);
    const lines = faces.map((face) => `f ${face.map((vertex) => vertex + 1).join(' ')}\n`);
    for (const groupStatement of ['', 'g rest\n']) {
      const mesh = await parseObjText(
        [...positions, ...lines.toSpliced(triangleCount / 2, 0, groupStatement)].join(''),
      );
      assertValidMesh(mesh);
      assert.deepEqual(mesh.indices, Uint32Array.from(faces.flat()));
    }
  });

  it('reads a two-corner face among triangles as a line', async () => {
    const mesh = await parseObjText(`${SQUARE}f 1 3\nf 1 2 3\nf -1 -3\nl 1 2\nf 2 3 4\n`);
    assertValidMesh(mesh);
    assert.deepEqual([mesh.triangles, mesh.lines, mesh.warnings], [4, 3, []]);
    const endpoints = [...mesh.indices.subarray(12)].map((vertex) =>
      mesh.positions.subarray(vertex * 3, vertex * 3 + 2).join(),
    );
    assert.deepEqual(endpoints, ['-1,-1', '1,1', '-1,1', '1,-1', '-1,-1', '1,-1']);
  });

  it('reads two-corner faces with UV and normal indices, in a file without triangles', async () => {
    const mesh = await parseObjText(
      `${TRIANGLE_VERTICES}vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1\nf 2//1 3//1`,
    );
    assertValidMesh(mesh);
    assert.deepEqual([mesh.triangles, mesh.lines, mesh.points, mesh.warnings], [0, 2, 0, []]);
  });

  it('retains a face whose UV or normal index is out of range', async () => {
    const mesh = await parseObjText(`${TRIANGLE_VERTICES}f 1/5/5 2/5/5 3/5/5`);
    assert.deepEqual(
      [mesh.uvs, [...mesh.normals.subarray(0, 3)], mesh.warnings[0].code],
      [null, [0, 0, 1], 'bad-index'],
    );
  });
});
