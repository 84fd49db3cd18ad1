import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { parseObj } from '../../../src/formats/obj/index.ts';
import { TRIANGLE_VERTICES } from '../../support/models.js';

describe('parseObj input', () => {
  it('accepts plain or gzipped bytes, buffers and streams without mutating them', async () => {
    const text = `${TRIANGLE_VERTICES}f 1 \\\n2 3`;
    const bytes = new TextEncoder().encode(text);
    const gzipped = gzipSync(bytes);
    const sources = [
      bytes,
      bytes.buffer,
      new Blob([bytes]).stream(),
      gzipped,
      Readable.from([gzipped.subarray(0, 1), gzipped.subarray(1)]),
    ];
    for (const source of sources)
      assert.deepEqual([...(await parseObj(source)).indices], [0, 1, 2]);
    assert.equal(new TextDecoder().decode(bytes), text);
    await assert.rejects(parseObj(text), TypeError);
  });
});
