import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { parseObj } from '../../../src/formats/obj/index.ts';
import { parseMtl } from '../../../src/formats/obj/parse-mtl.ts';
import { assertProperty } from '../../support/meshes.js';
import { SQUARE } from '../../support/models.js';
import { createSeededRandom } from '../../support/random.js';

const NO_BREAK_SPACE = '\u00a0';
const OBJ =
  'mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 1\nvn 0 0 1\no car\ng door\nusemtl m\ns 1\nf 1/1/1 2/1/1 3/1/1\nl 1 2\np 3';
const MTL = 'newmtl m\nKd 0.5 0.25 1\nNs 10\nd 0.5\nillum 2\nmap_Kd -s 2 3 -clamp on a.png';

const parseObjUtf8 = (text) => parseObj(Buffer.from(text));
const parseMtlUtf8 = (text) => parseMtl('a.mtl', Buffer.from(text));

describe('a UTF-8 no-break space', () => {
  for (const [formatName, text, parseText] of [
    ['OBJ', OBJ, parseObjUtf8],
    ['MTL', MTL, parseMtlUtf8],
  ]) {
    for (const [position, pattern] of Object.entries({
      'at line starts': /^/gm,
      'at line ends': /$/gm,
      'between terms': / /g,
    })) {
      it(`is whitespace ${position} in ${formatName}`, async () =>
        assert.deepEqual(
          await parseText(text.replaceAll(pattern, NO_BREAK_SPACE)),
          await parseText(text),
        ));
    }

    it(`is whitespace in any mix with spaces and tabs in ${formatName}`, () =>
      assertProperty(
        fc.asyncProperty(fc.nat(), async (seed) => {
          const getRandom = createSeededRandom(seed);
          const createWhitespace = () =>
            Array.from(
              { length: 1 + Math.floor(getRandom() * 3) },
              () => [NO_BREAK_SPACE, ' ', '\t'][Math.floor(getRandom() * 3)],
            ).join('');
          assert.deepEqual(
            await parseText(text.replaceAll(/^| |$/gm, createWhitespace)),
            await parseText(text),
          );
        }),
      ));
  }

  // The UTF-8 encoding of "à" ends in 0xA0, as that of a no-break space does.
  for (const [description, name] of [
    ['is preserved inside names', `oak${NO_BREAK_SPACE}door`],
    ['is distinguished from a final "à"', 'voilà'],
  ]) {
    it(description, async () => {
      const { groups, materials, libraries } = await parseObjUtf8(
        `mtllib ${name}.mtl\no ${name}\nusemtl ${name}\n${SQUARE}`,
      );
      assert.deepEqual(
        [groups, materials.at(-1).name, libraries[0].path],
        [[name], name, `${name}.mtl`],
      );
      const [material] = parseMtlUtf8(`newmtl ${name}\nbump ${name}.png`).materials.values();
      assert.deepEqual([material.name, material.maps.bump.path], [name, `${name}.png`]);
    });
  }
});
