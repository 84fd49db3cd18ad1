import { DEFAULT_MATERIAL, type Material } from './material.ts';
import type { Mesh, Vector } from './mesh.ts';

export const UP_AXES = ['y', 'z', 'x', '-y', '-z', '-x'] as const;
export type UpAxis = (typeof UP_AXES)[number];

/** The images of the file's x, y and z axes under the shortest rotation from the up axis to +y. */
// oxfmt-ignore
export const UP_ROTATIONS: Record<UpAxis, Vector[]> = {
  x: [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
  y: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  z: [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
  '-x': [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
  '-y': [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
  '-z': [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
};

export interface Group {
  name: string;
  /** Further names that select it, which other groups may share. */
  aliases?: readonly string[];
}

/** A node of the model's hierarchy. */
export interface ModelNode {
  /** Indices into `Hierarchy.groups` of the groups that contain the node, outermost first. */
  groups: readonly number[];
}

export interface Hierarchy {
  groups: readonly Group[];
  nodes: readonly ModelNode[];
}

/** For a mesh whose submeshes all have node 0. */
export const FLAT_HIERARCHY: Hierarchy = { groups: [], nodes: [{ groups: [] }] };

export interface Geometry extends Hierarchy {
  mesh: Mesh;
  /** The up axis that the file states or suggests. */
  up: UpAxis;
  /** The unit of length, if the format fixes one. */
  unit?: string;
}

/** Immutable, and shared by the elements that have the same source. */
export interface Model extends Geometry {
  materials: readonly Material[];
}

/** Wraps `mesh` in a model with no groups, and the default material on every submesh. */
export function createPreviewModel(mesh: Mesh, up: UpAxis = 'y'): Model {
  const countUsed = (key: 'node' | 'material'): number =>
    mesh.submeshes.reduce((count, submesh) => Math.max(count, submesh[key] + 1), 0);
  return {
    mesh,
    up,
    groups: [],
    nodes: Array<ModelNode>(countUsed('node')).fill({ groups: [] }),
    materials: Array<Material>(countUsed('material')).fill(DEFAULT_MATERIAL),
  };
}
