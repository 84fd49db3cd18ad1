import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { parseObjText } from '../../support/meshes.js';
import { SQUARE } from '../../support/models.js';

describe('parseObj format detection', () => {
  for (const [messagePattern, content] of [
    [/STL/, 'solid cube\nfacet normal 0 0 1'],
    [/binary/, `${' '.repeat(80)}\x01\0\0\0\0\0\x80?\0\0\x80?\0\0\x80?`],
    [/glTF/, '{ "asset": {} }'],
    [/PLY/, 'ply\nformat ascii 1.0'],
    [/UTF-16/, Buffer.from(`\ufeff${SQUARE}`, 'utf16le').toString('latin1')],
    [/HTML/, '\xef\xbb\xbf\n<html>'],
    [/other kind of text/, 'newmtl red\nKd 1 0 0'],
    [/gzip/, gzipSync(SQUARE).subarray(0, 30).toString('latin1')],
  ]) {
    it(`rejects non-OBJ input with a message matching ${messagePattern}`, () =>
      assert.rejects(parseObjText(content), { code: 'not-obj', message: messagePattern }));
  }
});
