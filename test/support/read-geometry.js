// Runs the format readers in Node, as the worker does.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { readWithDetectedFormat } from '../../src/formats/format-detection.ts';
import readGltf from '../../src/formats/gltf/reader/read-gltf.ts';
import { FORMATS } from '../../src/formats/registry.ts';
import { NOT_FOUND } from '../../src/io/file-source.ts';

/** Resolves to the geometry of `file`, with its `format` and `warnings`. */
export function readGeometry(file, chunkBytes = Infinity) {
  const bytes = Uint8Array.from(typeof file === 'string' ? Buffer.from(file) : file);
  async function* iterateChunks() {
    for (let start = 0; start < bytes.length; start += chunkBytes)
      yield bytes.slice(start, start + chunkBytes);
  }
  return readWithDetectedFormat(
    'model',
    iterateChunks(),
    FORMATS,
    async (format, chunks, header) => {
      const { geometry, ...rest } = await format.readGeometry({
        fileName: 'model',
        size: bytes.length,
        header,
        chunks,
        resolveFile: async () => NOT_FOUND,
        importDecoder: async () => readGltf,
      });
      return { ...geometry, ...rest, format: format.name };
    },
  );
}

/** Returns each triangle as three values of the attribute `semantic`. Positions are in file space. */
export function listTriangles({ mesh }, semantic = 'position') {
  const values = mesh.attributes[semantic];
  const size = values.length / mesh.vertexCount;
  const getVertex = (index) =>
    Array.from(
      values.subarray(index * size, (index + 1) * size),
      (value, axis) => value + (semantic === 'position' ? mesh.origin[axis] : 0),
    );
  return Array.from({ length: mesh.triangleCount }, (_, i) =>
    Array.from(mesh.indices.subarray(i * 3, i * 3 + 3), getVertex),
  );
}

export const sortTriangles = (triangles) => triangles.map(String).toSorted();

export const assertRejects = (file, code, message) =>
  assert.rejects(readGeometry(file), { name: 'ModelError', code, message });

/** Generates `bytes` with a few overwritten bytes and, in some cases, without its end. */
export const createMutationArbitrary = (bytes) =>
  fc
    .tuple(
      fc.array(
        fc.tuple(fc.nat(bytes.length - 1), fc.oneof(fc.nat(255), fc.integer({ min: 45, max: 57 }))),
        { minLength: 1, maxLength: 4 },
      ),
      fc.option(fc.nat(bytes.length), { freq: 2 }),
    )
    .map(([edits, length]) => {
      const mutated = Uint8Array.from(bytes);
      for (const [offset, byte] of edits) mutated[offset] = byte;
      return mutated.subarray(0, length ?? undefined);
    });

/** Asserts that `file` gives either a consistent mesh or a coded error. */
export async function assertMeshOrCodedError(file) {
  const { mesh, nodes, error } = await readGeometry(file).catch((reason) => ({ error: reason }));
  if (error)
    return assert.match(
      `${error.name} ${error.code}`,
      /^ModelError (not-obj|empty|too-large)$/,
      error.stack,
    );
  assert.ok(Object.values(mesh.attributes).every((values) => values.every(Number.isFinite)));
  assert.ok(mesh.indices.every((index) => index < mesh.vertexCount));
  assert.equal(mesh.indices.length, mesh.triangleCount * 3 + mesh.lineCount * 2 + mesh.pointCount);
  assert.ok(mesh.submeshes.every(({ node }) => node < nodes.length));
}
