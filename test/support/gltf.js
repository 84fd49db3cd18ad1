// Builds small glTF files by hand, so that they do not depend on the library that reads them.
const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

export class GltfBuilder {
  json = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [] }],
    nodes: [],
    meshes: [],
    accessors: [],
    bufferViews: [],
  };
  #chunks = [];
  #byteLength = 0;

  addView(array) {
    const bytes = new Uint8Array(Math.ceil(array.byteLength / 4) * 4);
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    this.#chunks.push(bytes);
    const view = { buffer: 0, byteOffset: this.#byteLength, byteLength: array.byteLength };
    this.#byteLength += bytes.length;
    return this.json.bufferViews.push(view) - 1;
  }

  /** @param elements Numbers, or arrays of numbers. */
  addAccessor(elements, ArrayType = Float32Array, fields = {}) {
    const size = elements[0].length ?? 1;
    const accessor = {
      bufferView: this.addView(ArrayType.from(elements.flat())),
      componentType: COMPONENT_TYPES[ArrayType.name],
      count: elements.length,
      type: { 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`,
    };
    return this.json.accessors.push({ ...accessor, ...fields }) - 1;
  }

  /** @param attributes By semantic, the elements or an accessor index. */
  addMesh(attributes, { indices, ...fields } = {}) {
    const entries = Object.entries(attributes).map(([semantic, value]) => [
      semantic,
      Array.isArray(value) ? this.addAccessor(value) : value,
    ]);
    const primitive = {
      attributes: Object.fromEntries(entries),
      indices: indices && this.addAccessor(indices, Uint16Array),
      ...fields,
    };
    return this.json.meshes.push({ primitives: [primitive] }) - 1;
  }

  addNode(node, isRoot = true) {
    const index = this.json.nodes.push(node) - 1;
    if (isRoot) this.json.scenes[0].nodes.push(index);
    return index;
  }

  get binary() {
    return Uint8Array.from(this.#chunks.flatMap((chunk) => [...chunk]));
  }

  /** Without `uri`, the buffer is embedded. */
  toGltf(uri = `data:application/octet-stream;base64,${this.binary.toBase64()}`) {
    return JSON.stringify({ ...this.json, buffers: [{ uri, byteLength: this.#byteLength }] });
  }

  toGlb() {
    const text = new TextEncoder().encode(
      JSON.stringify({ ...this.json, buffers: [{ byteLength: this.#byteLength }] }),
    );
    const json = [...text, ...Array(-text.length & 3).fill(32)];
    const encodeWords = (...words) => new Uint8Array(Uint32Array.from(words).buffer);
    return Uint8Array.from([
      ...encodeWords(0x46546c67, 2, 28 + json.length + this.#byteLength, json.length, 0x4e4f534a),
      ...json,
      ...encodeWords(this.#byteLength, 0x004e4942),
      ...this.binary,
    ]);
  }
}

/** Returns a builder with a square from -1 to 1 that faces +z, and whose UVs span the image. */
export function createSquareGltf(material, attributes = {}, json = {}) {
  const builder = new GltfBuilder();
  // oxfmt-ignore
  const square = {
    POSITION: [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]],
    TEXCOORD_0: [[0, 1], [1, 1], [1, 0], [0, 0]],
  };
  const mesh = builder.addMesh(
    { ...square, ...attributes },
    { indices: [0, 1, 2, 0, 2, 3], material: material && 0 },
  );
  builder.addNode({ name: 'square', mesh });
  Object.assign(builder.json, material && { materials: [material] }, json);
  return builder;
}

/** Returns the JSON and the binary chunk of a GLB. */
export function splitGlb(bytes) {
  const jsonEnd = 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
  return {
    json: JSON.parse(new TextDecoder().decode(bytes.subarray(20, jsonEnd))),
    binary: bytes.subarray(jsonEnd + 8),
  };
}
