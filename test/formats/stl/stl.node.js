import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { encodeBinaryStl, encodeTextStl } from '../../support/mesh-files.js';
import { assertNear, assertProperty } from '../../support/meshes.js';
import {
  assertMeshOrCodedError,
  assertRejects,
  createMutationArbitrary,
  listTriangles,
  readGeometry,
  sortTriangles,
} from '../../support/read-geometry.js';

/** Two faces that meet at the y axis, with `angle` degrees between their normals. */
const createFold = (angle, attributes = []) => {
  const radians = (angle * Math.PI) / 180;
  // oxfmt-ignore
  return [
    { corners: [[0, 0, 0], [0, 1, 0], [-1, 0, 0]], attribute: attributes[0] },
    { corners: [[0, 0, 0], [Math.cos(radians), 0, Math.sin(radians)], [0, 1, 0]], attribute: attributes[1] },
  ];
};
const SQUARE = createFold(0);
const MANY_FACETS = Array(6).fill(SQUARE).flat();

const point = fc.tuple(
  ...Array(3).fill(fc.integer({ min: -40, max: 40 }).map((value) => value / 4)),
);
const facetList = fc.array(
  fc.record({ corners: fc.uniqueArray(point, { minLength: 3, maxLength: 3, selector: String }) }),
  { minLength: 1, maxLength: 400, size: 'max' },
);

const TEXT_VARIANTS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'upper case': (text) => text.toUpperCase(),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'a byte order mark': (text) => `\ufeff${text}`,
  'no final line terminator': (text) => text.trimEnd(),
  'decimal commas': (text) => text.replaceAll('.', ','),
  'a space after end': (text) => text.replace(/end(?=\w)/g, 'end '),
  'one line': (text) => text.replaceAll('\n', ' '),
  'no-break spaces': (text) => text.replace(/^ +/gm, '\u00a0'),
};

describe('STL', () => {
  it('reads the same triangles from both encodings, in chunks of any size', () =>
    assertProperty(
      fc.asyncProperty(
        facetList,
        fc.integer({ min: 7, max: 3000 }),
        fc.constantFrom('', 'solid part\n', '<xml>', '{', 'PK part'),
        async (facets, chunkBytes, header) => {
          const expected = sortTriangles(facets.map(({ corners }) => corners));
          for (const file of [
            encodeBinaryStl(facets, { header }),
            encodeTextStl({ part: facets }),
          ]) {
            const result = await readGeometry(file, chunkBytes);
            assert.deepEqual([result.format, result.up], ['stl', 'z']);
            assert.deepEqual(sortTriangles(listTriangles(result)), expected);
          }
        },
      ),
      40,
    ));

  for (const [name, convert] of Object.entries(TEXT_VARIANTS)) {
    it(`reads text with ${name}`, async () => {
      const text = encodeTextStl({ part: createFold(60) });
      const result = await readGeometry(convert(text));
      assert.deepEqual(
        [listTriangles(result), result.warnings],
        [listTriangles(await readGeometry(text)), []],
      );
    });
  }

  it('welds vertices, and smooths only below 40°', async () => {
    const [smooth, creased] = await Promise.all(
      [30, 50].map((angle) => readGeometry(encodeBinaryStl(createFold(angle)))),
    );
    assert.deepEqual([smooth.mesh.vertexCount, creased.mesh.vertexCount], [4, 6]);
    assertNear(listTriangles(smooth, 'normal')[0][0], [
      -Math.sin(Math.PI / 12),
      0,
      Math.cos(Math.PI / 12),
    ]);
    assertNear(listTriangles(creased, 'normal')[0][0], [0, 0, 1]);
  });

  it('makes each solid a group', async () => {
    const { groups, nodes, mesh } = await readGeometry(
      encodeTextStl({ 'left arm': SQUARE, empty: [], '': createFold(90).slice(1) }),
    );
    assert.deepEqual(groups, [{ name: 'left arm' }, { name: 'solid-2' }]);
    assert.deepEqual(
      mesh.submeshes.map(({ node, count }) => [nodes[node].groups[0], count]),
      [
        [0, 6],
        [1, 3],
      ],
    );
  });

  it('reads VisCAM and Magics colors, without breaking the smoothing', async () => {
    const readColors = async (attributes, header) => {
      const result = await readGeometry(encodeBinaryStl(createFold(30, attributes), { header }));
      const normals = listTriangles(result, 'normal');
      assertNear(normals[0][0], normals[1][0]);
      return listTriangles(result, 'color').map((corners) => corners[0]);
    };
    assert.deepEqual(await readColors([0x8000 | (31 << 10), 0]), [
      [255, 0, 0, 255],
      [0, 0, 0, 0],
    ]);
    assert.deepEqual(await readColors([31, 0x8000], 'COLOR=\x0a\x14\x1e\xff'), [
      [255, 0, 0, 255],
      [10, 20, 30, 255],
    ]);
  });

  it('reads every record whatever the count, and warns if records may be missing', async () => {
    for (const count of [0, 5, 13, 2 ** 32 - 1]) {
      const { mesh, warnings } = await readGeometry(encodeBinaryStl(MANY_FACETS, { count }));
      assert.deepEqual([mesh.triangleCount, warnings.length], [12, Number(count > 12)]);
    }
  });

  it('ignores padding after the records', async () => {
    for (const padding of [Array(100).fill(0), Array(77).fill(0x41), Array(100).fill(0x78)])
      assert.equal(
        (await readGeometry([...encodeBinaryStl(MANY_FACETS), ...padding])).mesh.triangleCount,
        12,
      );
  });

  it('reads a file whose first records are zeros', async () => {
    const blanks = Array.from({ length: 10 }, () => ({ corners: [] }));
    assert.equal(
      (await readGeometry(encodeBinaryStl([...blanks, ...SQUARE]))).mesh.triangleCount,
      2,
    );
  });

  it('names truncation', async () => {
    await assertRejects(
      encodeBinaryStl(SQUARE, { header: 'solid' }).subarray(0, 100),
      'not-obj',
      /truncated/,
    );
    await assertRejects(
      encodeBinaryStl(MANY_FACETS).subarray(0, -60),
      'not-obj',
      /truncated.*declares 12 triangles, and it has 10/,
    );
    await assertRejects(
      encodeTextStl({ part: SQUARE }).replace(/ endloop\nendfacet\nendsolid.*/s, ''),
      'not-obj',
      /truncated/,
    );
  });

  it('refuses a file without triangles as empty', async () => {
    for (const file of [encodeBinaryStl([]), 'solid\nendsolid\n'])
      await assertRejects(file, 'empty', /no geometry/);
  });

  it('skips a facet with a coordinate that is not finite', async () => {
    const { mesh, warnings } = await readGeometry(
      encodeBinaryStl([
        ...MANY_FACETS,
        {
          corners: [
            [NaN, 0, 0],
            [0, 1, 0],
            [1, 1, 1],
          ],
        },
      ]),
    );
    assert.deepEqual([mesh.triangleCount, warnings[0].code], [12, 'dropped-face']);
  });

  it('gives a mesh or a coded error for any mutation', async () => {
    for (const file of [
      encodeBinaryStl(MANY_FACETS),
      Buffer.from(encodeTextStl({ a: SQUARE, b: SQUARE })),
    ])
      await assertProperty(
        fc.asyncProperty(createMutationArbitrary(file), assertMeshOrCodedError),
        1000,
      );
  });
});
