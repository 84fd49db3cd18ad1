import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { encodePly, PLY_ENCODINGS } from '../../support/mesh-files.js';
import { assertProperty } from '../../support/meshes.js';
import {
  assertMeshOrCodedError,
  assertRejects,
  createMutationArbitrary,
  listTriangles,
  readGeometry,
  sortTriangles,
} from '../../support/read-geometry.js';

const XYZ = ['float x', 'float y', 'float z'];
const INDICES = 'list uchar int vertex_indices';
// oxfmt-ignore
const CORNERS = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]];
const VERTICES = { name: 'vertex', properties: XYZ, rows: CORNERS };
const QUAD = { name: 'face', properties: [INDICES], rows: [[[0, 1, 2, 3]]] };

const extendVertices = (properties, getValues) => ({
  name: 'vertex',
  properties: [...XYZ, ...properties],
  rows: CORNERS.map((corner, index) => [...corner, ...getValues(corner, index)]),
});

const anyType = fc.constantFrom(
  'char',
  'uchar',
  'short',
  'ushort',
  'int',
  'uint',
  'float',
  'double',
);
const meshLayout = fc.record({
  encoding: fc.constantFrom(...PLY_ENCODINGS),
  points: fc.array(fc.tuple(fc.nat(100), fc.nat(100), fc.nat(100)), {
    minLength: 3,
    maxLength: 60,
  }),
  faces: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 1, maxLength: 60 }),
  types: fc.array(anyType, { minLength: 6, maxLength: 6 }),
  propertyOrder: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
  elementOrder: fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
  chunkBytes: fc.integer({ min: 1, max: 500 }),
});

describe('PLY', () => {
  it('reads any encoding, type, property order and element order, in chunks of any size', () =>
    assertProperty(
      fc.asyncProperty(
        meshLayout,
        async ({ encoding, points, faces, types, propertyOrder, elementOrder, chunkBytes }) => {
          const reorder = (values, order = propertyOrder) => order.map((index) => values[index]);
          const triangles = faces.map((face) => face.map((index) => index % points.length));
          const properties = [
            `${types[0]} x`,
            `${types[1]} y`,
            `${types[2]} z`,
            `${types[3]} quality`,
            `list ushort ${types[3]} tags`,
          ];
          const elements = [
            {
              name: 'vertex',
              properties: reorder(properties),
              rows: points.map((point) => reorder([...point, 10, point.slice(point[0] % 4)])),
            },
            {
              name: 'face',
              properties: ['short flags', `list ${types[4]} ${types[5]} vertex_index`],
              rows: triangles.map((face) => [13, face]),
            },
            { name: 'camera', properties: ['list int double matrix'], rows: [[[1, 2]], [[]]] },
          ];
          const result = await readGeometry(
            encodePly(encoding, reorder(elements, elementOrder)),
            chunkBytes,
          );
          assert.equal(result.format, 'ply');
          assert.deepEqual(
            sortTriangles(listTriangles(result)),
            sortTriangles(triangles.map((face) => face.map((index) => points[index]))),
          );
        },
      ),
    ));

  it('reads text with any line terminator, blank lines and a byte order mark', async () => {
    const text = Buffer.from(encodePly('ascii', [VERTICES, QUAD])).toString();
    for (const variant of [
      ...['\r\n', '\r', ' \n\n'].map((terminator) => text.replaceAll('\n', terminator)),
      `\ufeff${text}`,
      text.trimEnd(),
    ])
      assert.deepEqual(
        listTriangles(await readGeometry(variant)),
        listTriangles(await readGeometry(text)),
      );
  });

  it('reads normals and UVs per vertex', async () => {
    const vertices = extendVertices(
      ['float nx', 'float ny', 'float nz', 'float s', 'float t'],
      ([x, y]) => [2, 0, 0, x / 2, y / 4],
    );
    const result = await readGeometry(encodePly('ascii', [vertices, QUAD]));
    assert.deepEqual(
      listTriangles(result, 'normal').flat(),
      Array.from({ length: 6 }, () => [1, 0, 0]),
    );
    assert.deepEqual(
      listTriangles(result, 'uv').flat(),
      listTriangles(result)
        .flat()
        .map(([x, y]) => [x / 2, y / 4]),
    );
  });

  for (const [type, range] of Object.entries({ uchar: 255, ushort: 65535, float: 1 })) {
    it(`reads ${type} colors per vertex and per face`, async () => {
      const properties = ['red', 'green', 'blue'].map((name) => `${type} ${name}`);
      const color = [1, 0, 255].map((byte) => (byte * range) / 255);
      const face = {
        name: 'face',
        properties: [INDICES, ...properties],
        rows: [[[0, 1, 2], ...color]],
      };
      for (const elements of [
        [extendVertices(properties, () => color), QUAD],
        [VERTICES, face],
      ])
        assert.deepEqual(
          listTriangles(
            await readGeometry(encodePly('binary_big_endian', elements)),
            'color',
          )[0][1],
          [1, 0, 255, 255],
        );
    });
  }

  it('reads UVs and a texture number per face, and shares the vertices whose UVs agree', async () => {
    const faces = {
      name: 'face',
      properties: [INDICES, 'list uchar float texcoord', 'int texnumber'],
      rows: [
        [[0, 1, 2], [0, 0, 1, 0, 1, 1], 1],
        [[0, 2, 3], [0, 0, 0.5, 0.5, 0, 1], 0],
      ],
    };
    const result = await readGeometry(
      encodePly('ascii', [VERTICES, faces], ['TextureFile Wall A.png', 'TextureFile b.png']),
    );
    assert.deepEqual(result.materialData.texturePaths, ['Wall A.png', 'b.png']);
    assert.deepEqual(
      listTriangles(result, 'uv').map((corners) => corners.flat()),
      faces.rows.map((row) => row[1]).toReversed(),
    );
    assert.equal(result.mesh.vertexCount, 5);
  });

  it('clamps face colors', async () => {
    const properties = [INDICES, 'float red', 'float green', 'float blue'];
    const file = encodePly('ascii', [
      VERTICES,
      { name: 'face', properties, rows: [[[0, 1, 2], 1.01, 0.2, -0.01]] },
    ]);
    assert.deepEqual(listTriangles(await readGeometry(file), 'color')[0][0], [255, 51, 0, 255]);
  });

  it('reads triangle strips with one winding', async () => {
    const strips = {
      name: 'tristrips',
      properties: ['list int int vertex_indices'],
      rows: [[[0, 1, 3, 2, -1, 2, 2]]],
    };
    const result = await readGeometry(encodePly('binary_little_endian', [VERTICES, strips]));
    assert.deepEqual(
      listTriangles(result, 'normal')
        .flat()
        .map(([, , z]) => z),
      Array(6).fill(1),
    );
  });

  it('reads a file without faces as points', async () => {
    assert.equal(
      (await readGeometry(encodePly('ascii', [VERTICES, { ...QUAD, rows: [] }]))).mesh.pointCount,
      4,
    );
  });

  for (const encoding of PLY_ENCODINGS) {
    it(`names the cause of a bad file in ${encoding}`, async () => {
      const encode = (...elements) => encodePly(encoding, elements);
      await assertRejects(encode(VERTICES, QUAD).subarray(0, -4), 'not-obj', /truncated.*1 "face"/);
      await assertRejects(
        encode({ ...VERTICES, count: 4e9 }),
        'not-obj',
        /truncated.*4000000000 "vertex"/,
      );
      await assertRejects(
        encode(VERTICES, { ...QUAD, rows: [[[0, 1, 4]]] }),
        'not-obj',
        /index 4 is out of range for 4 vertices/,
      );
      await assertRejects(
        encode(extendVertices(['float f_dc_0', 'float scale_0', 'float rot_0'], () => [0, 0, 0])),
        'not-obj',
        /Gaussian splat/,
      );
      await assertRejects(encode({ ...VERTICES, rows: [] }), 'empty', /no geometry/);
    });
  }

  it('names the line of a bad header or row', async () => {
    const text = Buffer.from(encodePly('ascii', [VERTICES, QUAD])).toString();
    await assertRejects(
      text.replace('float y', 'half y'),
      'not-obj',
      /line 5 has the unknown type "half"/,
    );
    await assertRejects(text.replace('1 0 0', '1 0'), 'not-obj', /line 11 has fewer values/);
    await assertRejects(text.slice(0, 50), 'not-obj', /truncated.*end_header/);
  });

  it('gives a mesh or a coded error for any mutation', async () => {
    const faces = {
      name: 'face',
      properties: [INDICES, 'list uchar float texcoord'],
      rows: [
        [
          [0, 1, 2],
          [0, 0, 1, 0, 1, 1],
        ],
        [[0, 2, 3], []],
      ],
    };
    for (const encoding of PLY_ENCODINGS) {
      const file = encodePly(encoding, [
        extendVertices(['float nx', 'float ny', 'float nz'], () => [0, 0, 1]),
        faces,
      ]);
      await assertProperty(
        fc.asyncProperty(createMutationArbitrary(file), assertMeshOrCodedError),
        1000,
      );
    }
  });
});
