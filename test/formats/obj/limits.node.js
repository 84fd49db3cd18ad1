import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { parseObj } from '../../../src/formats/obj/index.ts';
import { joinWarningMessages, parseObjText } from '../../support/meshes.js';
import { SQUARE, TRIANGLE_VERTICES } from '../../support/models.js';

describe('parseObj limits', () => {
  it('drops a face with more than 50,000 corners', async () => {
    const mesh = await parseObjText(`${TRIANGLE_VERTICES}f 1 2 3\nf ${'1 2 3 '.repeat(17_000)}`);
    assert.deepEqual([mesh.triangles, mesh.warnings[0].code], [1, 'dropped-face']);
  });

  it('aggregates 1,000,000 invalid lines into one warning with the first line number', async () => {
    const mesh = await parseObjText(`${SQUARE}l 1 \\\r\n2\rsurf 0 1\n${'f 1 2 99\n'.repeat(1e6)}`);
    assert.match(
      joinWarningMessages(mesh),
      /^[^\n]*line 8: skipped "surf"[^\n]*\n[^\n]*line 9: [^\n]*\(1000000 times in all\)$/,
    );
  });

  it('rejects an unbounded line or mtllib list with too-large', async () => {
    async function* generateInfiniteChunks(prefix, createChunk) {
      yield Buffer.from(prefix);
      for (let i = 0; ; i++) yield Buffer.from(createChunk(i));
    }
    await assert.rejects(parseObj(generateInfiniteChunks('v ', () => '1'.repeat(1 << 16))), {
      code: 'too-large',
      message: /16 MiB/,
    });
    await assert.rejects(parseObj(generateInfiniteChunks('', (i) => `mtllib ${i}.mtl\n`)), {
      code: 'too-large',
      message: /libraries/,
    });
    await assert.rejects(parseObj(gzipSync(Buffer.alloc(1 << 26, 'v'))), { code: 'too-large' });
  });
});
