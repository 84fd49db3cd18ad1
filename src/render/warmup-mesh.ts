import { TRIANGLES, type Mesh, type Vector } from '../model/mesh.ts';
import type { ModelOwner } from './resources/retained-model.ts';

export const WARMUP_OWNER: ModelOwner = {
  isNearViewport: () => true,
  decodeImage: async () => undefined,
};

/** Returns one degenerate triangle. Drawing it makes the driver compile, and covers no pixels. */
export function createWarmupMesh(): Mesh {
  const origin: Vector = [0, 0, 0];
  const bounds = { min: origin, max: origin };
  return {
    attributes: { position: new Float32Array(3), normal: new Float32Array(3) },
    indices: new Uint32Array(3),
    polygonEdges: new Uint8Array(1),
    submeshes: [{ primitive: TRIANGLES, material: 0, node: 0, hasUvs: false, start: 0, count: 3 }],
    origin,
    bounds,
    framingBounds: bounds,
    triangleCount: 1,
    lineCount: 0,
    pointCount: 0,
    vertexCount: 1,
  };
}
