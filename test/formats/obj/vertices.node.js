import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseObjText } from '../../support/meshes.js';

describe('parseObj vertices', () => {
  it('defaults omitted components to 0 after a longer statement', async () => {
    const { uvs, bounds } = await parseObjText('v 1 1 1 9\nv 2 2\nvt .5 .5 9 9\nvt .25\nl 1/1 2/2');
    assert.deepEqual(
      [[...uvs], bounds.min, bounds.max],
      [
        [0.5, 0.5, 0.25, 0],
        [1, 1, 0],
        [2, 2, 1],
      ],
    );
  });

  for (const inlineColor of ['', '0.1 0 0', '9 0 0']) {
    it(`overrides the inline vertex color "${inlineColor}" with ZBrush #MRGB`, async () => {
      const { colors } = await parseObjText(`v 0 0 0 ${inlineColor}\n#MRGB ffc86401`);
      assert.deepEqual([...colors], [200, 100, 1, 255]);
    });
  }
});
