export type GL = WebGL2RenderingContext;

export type Size = readonly [width: number, height: number];

/** Owns GL objects, and deletes them in `dispose`. */
export interface Disposable {
  dispose(): void;
}
