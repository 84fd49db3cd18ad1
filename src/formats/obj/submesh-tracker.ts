import {
  SMOOTHING_BY_ANGLE,
  SMOOTHING_OFF,
  type RawGeometry,
} from '../../geometry/raw-geometry.ts';
import type { PrimitiveType } from '../../model/mesh.ts';
import { getOrCreate } from '../../util/cache.ts';
import { decodeKey, decodeText } from '../text/scanner.ts';
import type { MaterialUse, ObjNode } from './obj-types.ts';

/** `index` is -1 until an element uses the name, so that unused names are not reported. */
interface InternedName extends MaterialUse {
  index: number;
}

/** Tracks the `o`, `g`, `s` and `usemtl` state, and assigns elements to submeshes. */
export class SubmeshTracker {
  readonly groups: string[] = [];
  readonly materials: MaterialUse[] = [];
  readonly nodes: ObjNode[] = [];
  readonly #raw: RawGeometry;
  readonly #groupNames = new Map<string, InternedName>();
  readonly #materialNames = new Map<string, InternedName>();
  readonly #smoothingGroups = new Map<number, number>();
  readonly #nodeIndices = new Map<string, number>();
  readonly #submeshIndices = new Map<string, number>();
  #object?: InternedName;
  #group?: InternedName;
  #material = internName(this.#materialNames, new Uint8Array(0), 0);
  #smoothing = SMOOTHING_BY_ANGLE;
  #submeshIndex = 0;
  /** The primitive type of `#submeshIndex`, negated if it has UVs. 0 forces a lookup. */
  #submeshKey = 0;

  constructor(raw: RawGeometry) {
    this.#raw = raw;
  }

  get nameCount(): number {
    return this.#groupNames.size + this.#materialNames.size + this.#smoothingGroups.size;
  }

  setObject(name: Uint8Array): void {
    this.setGroup(name);
    this.#object = this.#group;
    this.#group = undefined;
  }

  setGroup(name: Uint8Array): void {
    this.#group = name.length ? internName(this.#groupNames, name, 0) : undefined;
    this.#submeshKey = 0;
  }

  setMaterial(name: Uint8Array, line: number): void {
    this.#material = internName(this.#materialNames, name, line);
    this.#submeshKey = 0;
  }

  setSmoothing(value: string): void {
    const group = /^on\b/i.test(value) ? 1 : parseInt(value);
    const groups = this.#smoothingGroups;
    this.#smoothing = group
      ? getOrCreate(groups, group, () => SMOOTHING_BY_ANGLE + 1 + groups.size)
      : SMOOTHING_OFF;
    this.#raw.smoothingGroupCount = groups.size;
  }

  /** Starts a run in the current state. See `RawGeometry.beginRun`. */
  beginRun(
    start: number,
    elementSize: number,
    line: number,
    primitive: PrimitiveType,
    hasUvs: boolean,
  ): void {
    const type = hasUvs ? -primitive : primitive;
    if (type !== this.#submeshKey) this.#submeshIndex = this.#getSubmeshIndex(primitive, hasUvs);
    this.#submeshKey = type;
    this.#raw.beginRun(start, elementSize, line, this.#submeshIndex, this.#smoothing);
  }

  /** Adds every position as a point, in the current state. */
  addPointCloud(): void {
    this.#raw.addPointCloud(this.#getMaterialIndex(), this.#getNodeIndex());
  }

  #getSubmeshIndex(primitive: PrimitiveType, hasUvs: boolean): number {
    const material = this.#getMaterialIndex();
    const node = this.#getNodeIndex();
    return getOrCreate(this.#submeshIndices, `${primitive} ${hasUvs} ${material} ${node}`, () =>
      this.#raw.addSubmesh(primitive, { material, node, hasUvs }),
    );
  }

  #getMaterialIndex(): number {
    const material = this.#material;
    if (material.index < 0) material.index = this.materials.push(material) - 1;
    return material.index;
  }

  #getNodeIndex(): number {
    const object = this.#getGroupIndex(this.#object);
    const group = this.#getGroupIndex(this.#group);
    const addNode = (): number => this.nodes.push({ object, group }) - 1;
    return getOrCreate(this.#nodeIndices, `${object} ${group}`, addNode);
  }

  #getGroupIndex(group?: InternedName): number {
    if (!group) return -1;
    if (group.index < 0) group.index = this.groups.push(group.name) - 1;
    return group.index;
  }
}

function internName(
  names: Map<string, InternedName>,
  bytes: Uint8Array,
  line: number,
): InternedName {
  const key = decodeKey(bytes);
  return getOrCreate(names, key, () => ({ name: decodeText(bytes), key, line, index: -1 }));
}
