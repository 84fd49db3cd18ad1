import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseMtl } from '../../../src/formats/obj/parse-mtl.ts';

const parseMaterial = (text, header = '') =>
  parseMtl('a.mtl', Buffer.from(`${header}newmtl m\n${text}`)).materials.get('m');

describe('parseMtl', () => {
  it('accepts the same syntax variants as parseObj', () => {
    const canonical = parseMaterial('Kd 0.5 0.25 1\n\nNs 10\nd 0.5\nmap_Kd a.png');
    assert.deepEqual(
      parseMaterial(
        '\tKD 0,5 \\\r\n .25 1. # blue\rns\t1e1\r\n  D 0.5\nMAP_KD  a.png \0',
        '\ufeff',
      ),
      canonical,
    );
    assert.deepEqual(
      [canonical.color, canonical.shininess, canonical.opacity],
      [[0.5, 0.25, 1], 10, 0.5],
    );
  });

  it('treats colors as linear only when the header comment names Blender', () => {
    assert.equal(parseMaterial('Kd 0.214', '# Blender 4.2 MTL File\n').color[0].toFixed(2), '0.50');
    assert.equal(parseMaterial('# from Blender\nKd 0.214').color[0], 0.214);
  });

  it('ignores unsupported values, and normalizes 0-255 colors', () => {
    assert.deepEqual(parseMaterial('Kd spectral a.rfl\nNs nan\nKs 255 51 0'), {
      name: 'm',
      opacity: 1,
      maps: {},
      specular: [1, 0.2, 0],
    });
  });

  for (const [text, opacity] of [
    ['Tr 0.25', 0.75],
    ['d 0.5\nTr 0', 0.5],
    ['Tr 0\nd 0.5', 0.5],
    ['d 0', 1],
    ['Tr 1', 1],
    ['d 7', 1],
  ]) {
    it(`returns opacity ${opacity} for ${JSON.stringify(text)}`, () =>
      assert.equal(parseMaterial(text).opacity, opacity));
  }

  for (const [text, expected] of [
    ['-s 2 3 1 -o 0.5 my - wood.png', { path: 'my - wood.png', transform: [2, 3, 0.5, 0] }],
    ['-bm 0,5 2.png -clamp on', { path: '2.png', strength: 0.5, clamp: true }],
    ['-blendu off -imfchan r -mm 0 1 "a #1.png" # note', { path: 'a #1.png' }],
    ['-bm 1 01 wall.png', { path: '01 wall.png' }],
    ['dir/Material #25.png', { path: 'dir/Material #25.png' }],
  ]) {
    it(`parses the texture map arguments ${text}`, () =>
      assert.partialDeepStrictEqual(parseMaterial(`bump ${text}`).maps.bump, expected));
  }
});
