import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseObjText } from '../../support/meshes.js';
import { TRIANGLE_VERTICES } from '../../support/models.js';

describe('parseObj groups and materials', () => {
  it('assigns each range its object, group and material', async () => {
    const mesh = await parseObjText(
      `${TRIANGLE_VERTICES}g unused\no a b\ng x\nusemtl m\nf 1 2 3\no c\nf 1 2 3\ng x\nusemtl\nf 1 2 3\ng\nl 1 2 3\np 1`,
    );
    const rows = mesh.ranges.map(({ object, group, material, count }) =>
      [mesh.groups[object], mesh.groups[group], mesh.materials[material].name, count].join(),
    );
    assert.deepEqual(rows, ['a b,x,m,3', 'c,,m,3', 'c,x,,3', 'c,,,4', 'c,,,1']);
  });

  it('splits mtllib paths only at quotes and ".mtl"', async () => {
    const { libraries } = await parseObjText(
      `mtllib my car.mtl b.MTL # old\nmtllib "c d" 'e.mtl'\nmtllib b.MTL\nmtllib Bob's #2.mtl\n${TRIANGLE_VERTICES}`,
    );
    assert.deepEqual(
      libraries.map(({ path }) => path),
      ['my car.mtl', 'b.MTL', 'c d', 'e.mtl', "Bob's #2.mtl"],
    );
  });
});
