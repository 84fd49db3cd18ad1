// The library trusts a file's counts and indices, so they are checked before it reads any.
import { Accessor, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { createTruncatedError } from '../../../model/errors.ts';
import { checkFileSize, checkSubmeshCount } from '../../limit-checks.ts';
import { getBufferBytes, MESHOPT_EXTENSION } from './resources.ts';

/** Above what Meshopt reaches on constant data. */
const MAX_COMPRESSION_RATIO = 2048;

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

/** Returns the indices that the file has into each of its lists. */
function listReferences(json: GLTF.IGLTF): Record<string, (number | undefined)[]> {
  const {
    nodes = [],
    meshes = [],
    scenes = [],
    skins = [],
    accessors = [],
    bufferViews = [],
    images = [],
    textures = [],
    materials = [],
  } = json;
  const primitives = meshes.flatMap((mesh) => mesh.primitives);
  const attributeSets = [
    ...primitives.flatMap(({ attributes, targets = [] }) => [attributes, ...targets]),
    ...nodes.map(
      ({ extensions }) =>
        (extensions?.EXT_mesh_gpu_instancing as Partial<GLTF.IMeshPrimitive> | undefined)
          ?.attributes,
    ),
  ];
  const viewUsers = [
    ...images,
    ...accessors.flatMap((accessor) => [
      accessor,
      accessor.sparse?.indices,
      accessor.sparse?.values,
    ]),
  ];
  return {
    scenes: [json.scene],
    nodes: [
      ...scenes.map((scene) => scene.nodes),
      ...nodes.map(({ children }) => children),
      ...skins.map(({ joints }) => joints),
    ].flat(),
    meshes: nodes.map(({ mesh }) => mesh),
    skins: nodes.map(({ skin }) => skin),
    materials: primitives.map(({ material }) => material),
    accessors: [
      ...primitives.map(({ indices }) => indices),
      ...attributeSets.flatMap((set) => Object.values(set ?? {})),
    ],
    bufferViews: viewUsers.map((user) => user?.bufferView),
    buffers: bufferViews.map(({ buffer }) => buffer),
    textures: materials.flatMap((material) => listTextureIndices(material)),
    images: textures.map(({ source }) => source),
    samplers: textures.map(({ sampler }) => sampler),
  };
}

/** By convention, the name of a texture's slot ends in "Texture", in extensions too. */
const listTextureIndices = (owner: object): number[] =>
  Object.entries(owner as Record<string, GLTF.ITextureInfo | null>).flatMap(([key, value]) => {
    if (!value || typeof value !== 'object' || key === 'extras') return [];
    return key.endsWith('Texture') ? [value.index] : listTextureIndices(value);
  });

/** Throws an `Error` whose message is the cause. */
export function validateStructure(json: GLTF.IGLTF): void {
  const { nodes = [], meshes = [] } = json;
  if (meshes.some(({ primitives }) => !Array.isArray(primitives)))
    throw new Error('a mesh has no "primitives"');
  for (const [listName, indices] of Object.entries(listReferences(json))) {
    const list = json[listName as keyof GLTF.IGLTF] as unknown[] | undefined;
    const index = indices.find((candidate) => candidate !== undefined && !list?.[candidate]);
    if (index !== undefined)
      throw new Error(`the index ${index} is out of range for "${listName}"`);
  }

  const childIndices = nodes.flatMap(({ children = [] }) => children);
  const children = new Set(childIndices);
  const reached = new Set([...nodes.keys()].filter((index) => !children.has(index)));
  for (const index of reached) for (const child of nodes[index].children ?? []) reached.add(child);
  if (children.size < childIndices.length)
    throw new Error('its nodes form a cycle, or one has two parents');
  if (reached.size < nodes.length) throw new Error('its nodes form a cycle');
}

interface ByteRange {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
}

/** Checks that the file has the bytes of everything that it declares. */
export function validateData(jsonDocument: JSONDocument, fileName: string): void {
  const {
    accessors = [],
    bufferViews = [],
    meshes = [],
    nodes = [],
    images = [],
  } = jsonDocument.json;
  checkSubmeshCount(fileName, nodes.length, meshes.length, accessors.length / 4);
  let decodedBytes = 0;
  bufferViews.forEach((view, index) => {
    const compressed = view.extensions?.[MESHOPT_EXTENSION] as
      | (ByteRange & { count: number; byteStride: number })
      | undefined;
    const { buffer, byteOffset = 0, byteLength }: ByteRange = compressed ?? view;
    const { length } = getBufferBytes(jsonDocument, buffer);
    if (![byteOffset, byteLength].every(isCount))
      throw new Error(`buffer view ${index} has an invalid range`);
    if (byteOffset + byteLength > length)
      throw createTruncatedError(
        fileName,
        `buffer view ${index} ends at byte ${byteOffset + byteLength}, and its buffer has ${length}`,
      );
    if (!compressed) return;
    view.byteLength = compressed.count * compressed.byteStride;
    if (!(view.byteLength <= byteLength * MAX_COMPRESSION_RATIO))
      throw new Error(`buffer view ${index} declares a count larger than its compressed data`);
    decodedBytes += view.byteLength;
  });

  const dracoAccessors = new Set(
    meshes
      .flatMap(({ primitives }) => primitives)
      .flatMap(({ extensions, attributes, indices }) =>
        extensions?.KHR_draco_mesh_compression ? [indices, ...Object.values(attributes)] : [],
      ),
  );
  const storedBytes = bufferViews.reduce(
    (maximum, { byteLength }) => Math.max(maximum, byteLength),
    0,
  );
  accessors.forEach(({ type, componentType, count, bufferView, byteOffset, sparse }, index) => {
    const checkRange = (
      viewIndex: number | undefined,
      offset = 0,
      itemCount: number,
      itemBytes: number,
    ): void => {
      const view = viewIndex === undefined ? undefined : bufferViews[viewIndex];
      const stride = view?.byteStride ?? itemBytes;
      // Without a view, the values are zeros or come from Draco.
      const maxCount = view
        ? (view.byteLength - offset - itemBytes) / stride + 1
        : storedBytes * (dracoAccessors.has(index) ? MAX_COMPRESSION_RATIO : 1) + 2 ** 16;
      if (![itemCount, offset].every(isCount) || !(stride >= itemBytes && itemCount <= maxCount))
        throw new Error(
          `accessor ${index} declares the count ${itemCount}, which is larger than its data`,
        );
    };
    const elementBytes = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    checkRange(bufferView, byteOffset, count, elementBytes);
    decodedBytes += count * elementBytes;
    if (!sparse) return;
    const { indices, values } = sparse;
    checkRange(
      indices.bufferView,
      indices.byteOffset,
      sparse.count,
      Accessor.getComponentSize(indices.componentType as typeof componentType),
    );
    checkRange(values.bufferView, values.byteOffset, sparse.count, elementBytes);
  });
  for (const { bufferView } of images)
    decodedBytes += bufferViews[bufferView ?? -1]?.byteLength ?? 0;
  checkFileSize(fileName, decodedBytes);
}
