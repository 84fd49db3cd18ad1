import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertNear, parseObjText } from '../../support/meshes.js';

describe('parseObj numbers', () => {
  for (const [text, position, expectsWarning] of [
    ['1.0, 2.0, 3.0', [1, 2, 3]],
    ['1,2,3', [1, 2, 3]],
    ['1.5,2.5,3.5', [1.5, 2.5, 3.5]],
    ['0,5 1,5e1 -,25', [0.5, 15, -0.25]],
    ['0,5; 1,5; 2', [0.5, 1.5, 2]],
    ['1 2 3#4 5 6', [1, 2, 3]],
    ['0.5a 2 3', [0.5, 2, 3], true],
    ['1,234.5 2', [1, 234.5, 2], true],
    ['1 2', [1, 2, 0], true],
  ]) {
    it(`parses the vertex "${text}"${expectsWarning ? ' with a warning' : ''}`, async () => {
      const { bounds, warnings } = await parseObjText(`v ${text}`);
      assert.deepEqual([bounds.min, warnings.length], [position, expectsWarning ? 1 : 0]);
    });
  }

  it('recenters large coordinates before rounding to float32', async () => {
    const { positions, bounds } = await parseObjText(
      'v 0 0 0\nv 5412345.10 0 0\nv 5412345.13 0 0\nl 2 3',
    );
    assertNear(positions, [-0.015, 0, 0, 0.015, 0, 0], 1e-8);
    assert.equal(bounds.max[0], 5412345.13);
  });
});
