import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { createSquareGltf, GltfBuilder } from '../../support/gltf.js';
import { assertNear, assertProperty } from '../../support/meshes.js';
import {
  assertMeshOrCodedError,
  assertRejects,
  createMutationArbitrary,
  listTriangles,
  readGeometry,
} from '../../support/read-geometry.js';

// oxfmt-ignore
const TRIANGLE = [[0, 0, 0], [1, 0, 0], [0, 1, 0]];
const QUARTER_TURN_ABOUT_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

/** Reads a file of one triangle. `configure` returns the fields of its node. */
function readTriangle(configure, attributes = {}) {
  const builder = new GltfBuilder();
  const mesh = builder.addMesh({ POSITION: TRIANGLE, ...attributes });
  builder.addNode({ mesh, ...configure(builder) });
  return readGeometry(builder.toGlb());
}

describe('glTF geometry', () => {
  it('reads a GLB in chunks of any size as it reads the same file as JSON', async () => {
    const builder = createSquareGltf();
    const expected = await readGeometry(builder.toGltf());
    assert.deepEqual(
      [expected.format, expected.unit, expected.mesh.triangleCount],
      ['gltf', 'm', 2],
    );
    for (const chunkBytes of [1, 13, 4096])
      assert.deepEqual((await readGeometry(builder.toGlb(), chunkBytes)).mesh, expected.mesh);
  });

  it('shows the default scene, with nested nodes as groups and full precision far from the origin', async () => {
    const builder = new GltfBuilder();
    const mesh = builder.addMesh({ POSITION: TRIANGLE });
    const child = builder.addNode({ name: 'door', mesh, scale: [0.001, 0.001, 1] }, false);
    builder.addNode({ name: 'camera' });
    builder.addNode({
      name: 'house',
      children: [child],
      translation: [4e6, 0, 0],
      rotation: QUARTER_TURN_ABOUT_Z,
    });
    builder.json.scenes.unshift({ nodes: [builder.addNode({ name: 'other', mesh }, false)] });
    builder.json.scene = 1;
    const result = await readGeometry(builder.toGlb());
    assert.deepEqual(
      [result.groups.map(({ name }) => name), result.nodes],
      [['house', 'door'], [{ groups: [0, 1] }]],
    );
    assertNear(listTriangles(result).flat(2), [4e6, 0, 0, 4e6, 0.001, 0, 4e6 - 0.001, 0, 0], 1e-8);
  });

  it('keeps a mirrored face pointing along its normal', async () => {
    const result = await readTriangle(() => ({ scale: [-1, 1, 1] }));
    assertNear(listTriangles(result, 'normal')[0][0], [0, 0, 1]);
  });

  it('converts every primitive mode', async () => {
    const expectedByMode = [
      '0,1,2,3',
      '0,1,2,3',
      '0,1,1,2,2,3,3,0',
      '0,1,1,2,2,3',
      '0,1,2',
      '0,1,2,1,3,2',
      '0,1,2,0,2,3',
    ];
    for (const [mode, expected] of expectedByMode.entries()) {
      const builder = new GltfBuilder();
      builder.addNode({
        mesh: builder.addMesh({ POSITION: [0, 1, 2, 3].map((x) => [x, x % 2, 0]) }, { mode }),
      });
      const { mesh } = await readGeometry(builder.toGlb());
      assert.equal(
        Array.from(
          mesh.indices,
          (index) => mesh.attributes.position[index * 3] + mesh.origin[0],
        ).join(),
        expected,
      );
    }
  });

  it('applies sparse values and the default morph weights', async () => {
    const result = await readTriangle((builder) => {
      const indices = { bufferView: builder.addView(Uint8Array.of(1)), componentType: 5121 };
      builder.json.accessors[0].sparse = {
        count: 1,
        indices,
        values: { bufferView: builder.addView(Float32Array.of(3, 0, 0)) },
      };
      builder.json.meshes[0].primitives[0].targets = [
        { POSITION: builder.addAccessor(TRIANGLE.map(() => [0, 0, 4])) },
      ];
      builder.json.meshes[0].weights = [0.5];
    });
    assert.deepEqual(listTriangles(result).flat(2), [0, 0, 2, 3, 0, 2, 0, 1, 2]);
  });

  it("poses a skin by its joints, and not by the mesh's node", async () => {
    const result = await readTriangle(
      (builder) => {
        const joints = [0, 4].map((z) => builder.addNode({ translation: [0, 0, z] }));
        builder.json.skins = [{ joints }];
        builder.json.meshes[0].primitives[0].attributes.JOINTS_0 = builder.addAccessor(
          TRIANGLE.map(() => [0, 1, 0, 0]),
          Uint8Array,
        );
        return { skin: 0, translation: [9, 9, 9] };
      },
      { WEIGHTS_0: [1, 0.75, 0].map((weight) => [weight, 1 - weight, 0, 0]) },
    );
    assert.deepEqual(listTriangles(result).flat(2), [0, 0, 0, 1, 0, 1, 0, 1, 4]);
  });

  const addInstances = (builder, translations) => {
    builder.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
    return {
      EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: builder.addAccessor(translations) } },
    };
  };

  it('expands instances inside the transform of their node', async () => {
    const result = await readTriangle((builder) => ({
      scale: [2, 2, 2],
      extensions: addInstances(builder, [
        [0, 0, 1],
        [0, 0, 3],
      ]),
    }));
    assert.deepEqual(
      listTriangles(result).map((corners) => corners[1]),
      [
        [2, 0, 2],
        [2, 0, 6],
      ],
    );
  });

  /** Each instance has 10,000 flat triangles, and so 30,000 vertices. */
  function createInstancedGlb(instanceCount) {
    const builder = new GltfBuilder();
    const indices = Array.from({ length: 30_000 }, (_, i) => i % 3);
    const translations = Array.from({ length: instanceCount }, () => [0, 0, 0]);
    const mesh = builder.addMesh({ POSITION: TRIANGLE }, { indices });
    builder.addNode({ mesh, extensions: addInstances(builder, translations) });
    return builder.toGlb();
  }

  it('counts instances toward the triangle limit', () =>
    assertRejects(createInstancedGlb(5001), 'too-large', /50 million triangles/));

  it('counts instances toward the vertex limit', () =>
    assertRejects(createInstancedGlb(2000), 'too-large', /50 million/));

  it("ignores lights, which Blender's exporter marks as required", async () => {
    const { mesh } = await readTriangle(
      ({ json }) => void (json.extensionsRequired = ['KHR_lights_punctual']),
    );
    assert.equal(mesh.triangleCount, 1);
  });

  it('warns that animation is ignored', async () => {
    const { warnings } = await readTriangle(
      ({ json }) => void (json.animations = [{ channels: [], samplers: [] }]),
    );
    assert.match(warnings[0].message, /animation/);
  });

  for (const [name, corrupt, message] of [
    ['a cycle of nodes', (json) => (json.nodes[0].children = [0]), /cycle/],
    [
      'a count larger than the data',
      (json) => (json.accessors[0].count = 1e9),
      /accessor 0 declares the count 1000000000/,
    ],
    [
      'a large accessor without data',
      (json) => Object.assign(json.accessors[0], { count: 1e8, bufferView: undefined }),
      /accessor 0 declares/,
    ],
    [
      'a vertex index out of range',
      (json) => (json.accessors[0].count = 3),
      /vertex index 3 is out of range for 3 vertices/,
    ],
    [
      'a mesh index out of range',
      (json) => (json.nodes[0].mesh = 7),
      /index 7 is out of range for "meshes"/,
    ],
    [
      'a view beyond its buffer',
      (json) => (json.bufferViews[0].byteLength = 999),
      /truncated: buffer view 0/,
    ],
    [
      'an unsupported required extension',
      (json) => (json.extensionsRequired = ['KHR_texture_basisu']),
      /requires the extension KHR_texture_basisu/,
    ],
    [
      'a texture index out of range',
      (json) => (json.materials = [{ normalTexture: { index: 2 } }]),
      /index 2 is out of range for "textures"/,
    ],
    ['version 1', (json) => (json.asset.version = '1.0'), /glTF version 1.0/],
  ]) {
    it(`names ${name}`, async () => {
      const builder = createSquareGltf();
      corrupt(builder.json);
      await assertRejects(builder.toGlb(), 'not-obj', message);
    });
  }

  it('names a truncated file, a missing buffer and JSON that is not glTF', async () => {
    const builder = createSquareGltf();
    for (const file of [
      builder.toGlb().subarray(0, -8),
      builder.toGlb().subarray(0, 40),
      builder.toGltf().slice(0, 30),
    ])
      await assertRejects(file, 'not-obj', /truncated/);
    await assertRejects(
      builder.toGltf('my%20data.bin'),
      'not-obj',
      /the buffer "my data.bin" was not found/,
    );
    await assertRejects('{ "error": "denied" }', 'not-obj', /JSON without a glTF "asset"/);
  });

  it('gives a mesh or a coded error for any mutation', () =>
    assertProperty(
      fc.asyncProperty(
        createMutationArbitrary(createSquareGltf({}).toGlb()),
        assertMeshOrCodedError,
      ),
      1000,
    ));
});
