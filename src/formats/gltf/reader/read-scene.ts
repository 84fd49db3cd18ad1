import type { Document, GLTF, Node, Primitive } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4, type quat, type vec3 } from 'gl-matrix';
import type { Group, Hierarchy, ModelNode } from '../../../model/model.ts';
import { getOrCreate, memoize } from '../../../util/cache.ts';
import { checkElementCount, checkSubmeshCount } from '../../limit-checks.ts';
import { EXTRAS_KEY, type NodeExtras } from '../conventions.ts';
import { toText } from './json-values.ts';
import { countPrimitives } from './read-primitive.ts';

/** A primitive as one node shows it. */
export interface Placement {
  primitive: Primitive;
  /** Index into `Hierarchy.nodes`. */
  node: number;
  instanceCount: number;
  getMatrix: (instance: number) => mat4;
  morphWeights: number[];
  /** If the mesh is skinned, these replace `getMatrix`. */
  jointMatrices?: mat4[];
}

/** Each node lists its groups, so unbounded nesting would take quadratic memory. */
const MAX_GROUP_DEPTH = 64;

/** Plain arrays keep the float64 precision that survey coordinates need. */
const createMatrix = (): mat4 => mat4.identity([] as unknown as mat4);

const getExtras = (node: Node): NodeExtras | undefined =>
  node.getExtras()[EXTRAS_KEY] as NodeExtras | undefined;

/** Flattens the default scene. */
export function readScene(
  document: Document,
  json: GLTF.IGLTF,
  fileName: string,
): Hierarchy & { placements: Placement[]; unit?: string } {
  const root = document.getRoot();
  const topNodes = root.listNodes().filter((node) => !node.getParentNode());
  const worldMatrices = computeWorldMatrices(topNodes, document, json);
  const computeJointMatrices = memoize((skin: NonNullable<ReturnType<Node['getSkin']>>) =>
    skin.listJoints().map((joint, index) => {
      const inverseBind = skin.getInverseBindMatrices()?.getElement(index, []) ?? createMatrix();
      return mat4.multiply(createMatrix(), worldMatrices.get(joint)!, inverseBind);
    }),
  );

  const sceneNodes =
    (root.getDefaultScene() ?? root.listScenes().at(0))?.listChildren() ?? topNodes;
  const paths: Node[][] = [];
  const placements: Placement[] = [];
  const stack = sceneNodes.toReversed().map((node): [Node, Node[]] => [node, []]);
  for (let entry; (entry = stack.pop());) {
    const [node, parentPath] = entry;
    const path =
      isGroup(node) && parentPath.length < MAX_GROUP_DEPTH ? [...parentPath, node] : parentPath;
    for (const child of node.listChildren().toReversed()) stack.push([child, path]);
    const mesh = node.getMesh();
    if (!mesh) {
      // An export keeps the groups whose triangles were all simplified away.
      if (getExtras(node)) paths.push(path);
      continue;
    }
    const skin = node.getSkin();
    const shared = {
      ...readInstances(node, worldMatrices.get(node)!),
      node: paths.push(path) - 1,
      morphWeights: node.getWeights().length ? node.getWeights() : mesh.getWeights(),
      jointMatrices: skin ? computeJointMatrices(skin) : undefined,
    };
    for (const primitive of mesh.listPrimitives()) {
      if (countPrimitives(primitive) && shared.instanceCount)
        placements.push({ ...shared, primitive });
    }
    checkSubmeshCount(fileName, placements.length);
  }
  checkElementCount(
    fileName,
    placements.reduce(
      (sum, { primitive, instanceCount }) => sum + countPrimitives(primitive) * instanceCount,
      0,
    ),
  );
  const unit = sceneNodes.some((node) => getExtras(node)?.isUnitless) ? undefined : 'm';
  return { ...createHierarchy(paths), placements, unit };
}

function isGroup(node: Node): boolean {
  const extras = getExtras(node);
  return extras ? extras.group !== undefined : !!(node.getName() || node.getMesh());
}

function computeWorldMatrices(
  topNodes: Node[],
  document: Document,
  json: GLTF.IGLTF,
): Map<Node, mat4> {
  // The library decomposes a matrix, which fails for a zero scale.
  const statedMatrices = new Map(
    document
      .getRoot()
      .listNodes()
      .map((node, index) => [node, json.nodes![index].matrix]),
  );
  const getLocalMatrix = (node: Node): mat4 => statedMatrices.get(node) ?? node.getMatrix();
  const matrices = new Map(topNodes.map((node) => [node, getLocalMatrix(node)]));
  for (const [node, matrix] of matrices) {
    for (const child of node.listChildren())
      matrices.set(child, mat4.multiply(createMatrix(), matrix, getLocalMatrix(child)));
  }
  return matrices;
}

function readInstances(
  node: Node,
  worldMatrix: mat4,
): Pick<Placement, 'instanceCount' | 'getMatrix'> {
  const instances = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const instanceCount = instances?.listAttributes().at(0)?.getCount();
  if (!instances || instanceCount === undefined)
    return { instanceCount: 1, getMatrix: () => worldMatrix };
  const [rotation, translation, scale] = ['ROTATION', 'TRANSLATION', 'SCALE'].map((name) =>
    instances.getAttribute(name),
  );
  const getMatrix = (instance: number): mat4 => {
    const matrix = mat4.fromRotationTranslationScale(
      createMatrix(),
      (rotation?.getElement(instance, []) ?? [0, 0, 0, 1]) as quat,
      (translation?.getElement(instance, []) ?? [0, 0, 0]) as vec3,
      (scale?.getElement(instance, []) ?? [1, 1, 1]) as vec3,
    );
    return mat4.multiply(matrix, worldMatrix, matrix);
  };
  return { instanceCount, getMatrix };
}

/** @param paths For each node of the model, the nodes around it that are groups. */
function createHierarchy(paths: Node[][]): Hierarchy {
  const getKey = (node: Node): number | Node => getExtras(node)?.group ?? node;
  const getOrder = (node: Node): number =>
    Number(getExtras(node)?.group ?? Number.MAX_SAFE_INTEGER);
  const groups: Group[] = [];
  const indices = new Map<number | Node, number>();
  for (const node of [...new Set(paths.flat())].toSorted((a, b) => getOrder(a) - getOrder(b))) {
    const aliases = getExtras(node)?.aliases;
    const group = {
      name: toText(node.getName() || node.getMesh()?.getName()),
      aliases: Array.isArray(aliases) ? aliases.map(toText) : undefined,
    };
    getOrCreate(indices, getKey(node), () => groups.push(group) - 1);
  }
  const toNode = (path: Node[]): ModelNode => ({
    groups: [...new Set(path.map((node) => indices.get(getKey(node))!))],
  });
  return { groups, nodes: paths.map(toNode) };
}
