import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { convertMaterial } from '../../../src/formats/obj/convert-material.ts';
import { parseMtl } from '../../../src/formats/obj/parse-mtl.ts';
import { assertNear } from '../../support/meshes.js';

const BLENDER_HEADER = '# Blender 4.2 MTL File\n';

async function parseFinish(text, header = '') {
  const { materials } = parseMtl('a.mtl', Buffer.from(`${header}newmtl m\n${text}`));
  const headers = { obj: '', mtl: header };
  return (await convertMaterial(materials.get('m'), headers, async () => undefined)).finish;
}

/** Declares one test per row of `[mtlStatements, expectedFields]`. */
function declareFinishTests(header, rows) {
  for (const [text, expected] of rows) {
    it(`converts ${JSON.stringify(text)}`, async () => {
      const finish = await parseFinish(text, header);
      for (const [field, value] of Object.entries(expected))
        assertNear([finish[field]].flat(), [value].flat());
    });
  }
}

describe('convertBlenderFinish', () => {
  declareFinishTests(BLENDER_HEADER, [
    ['Ns 640\nKa 1 1 1\nKs 0.5\nillum 2', { roughness: 0.2, metallic: 0, reflectance: 0.04 }],
    ['Ns 0\nKa 0.2 0.4 0.6\nKs 1\nillum 3', { roughness: 1, metallic: 0.4, reflectance: 0.08 }],
    ['Ka 1 1 1\nillum 9\nTf 0.2 0.5 0.8', { metallic: 0, transmission: 0.5 }],
    ['Ns 640\nPr 0.7\nKa 1\nillum 3\nPm 0.1', { roughness: 0.7, metallic: 0.1 }],
    ['Pc 2\nPcr 0.3', { clearcoat: 0.5, clearcoatRoughness: 0.3 }],
  ]);
});

describe('convertFinish', () => {
  declareFinishTests('', [
    // An exponent of 30 corresponds to α² = 2 / 32, and the roughness is √α.
    ['Ns 30\nKs 0.5', { roughness: 0.5, reflectance: [0.04, 0.04, 0.04] }],
    ['Ka 1\nillum 3\nTf 1 1 1', { metallic: 0, transmission: 0 }],
    ['Ns 30\nKs 0.5\nPr 0.2\nPm 0.6', { roughness: 0.2, metallic: 0.6 }],
    ['Pc 0.8\nPcr 0.3', { clearcoat: 0.8, clearcoatRoughness: 0.3 }],
    ['Pr 7\nPm -1\nPc 9', { roughness: 1, metallic: 0, clearcoat: 1 }],
  ]);

  it('is matte without a highlight', async () => {
    for (const text of ['Ns 500', 'Ns 500\nKs 0', 'Ns 500\nKs 1\nillum 1'])
      assert.ok((await parseFinish(text)).roughness >= 0.8, text);
  });

  it('raises and tints the reflectance for a strong Ks, to at most 8%', async () => {
    const [red, green, blue] = (await parseFinish('Ks 1 0.6 0.2')).reflectance;
    assert.ok(red > 0.04 && red <= 0.08 && red > green && green > blue && blue > 0);
  });
});
