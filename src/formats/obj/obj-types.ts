/** A path that a file names, and the line that names it. */
export interface Reference {
  path: string;
  line: number;
}

/** A `usemtl` name. Elements before the first `usemtl` have the empty name and line 0. */
export interface MaterialUse {
  /** Decoded as UTF-8. */
  name: string;
  /** One character per byte, so that it matches `newmtl` in any encoding. */
  key: string;
  line: number;
}

/** The current `o` and `g` statements, each as an index into the group names, or -1. */
export interface ObjNode {
  object: number;
  group: number;
}
