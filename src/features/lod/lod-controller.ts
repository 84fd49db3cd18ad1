import { MIN_SIMPLIFIED_PRIMITIVES } from '../../model/limits.ts';
import type { Mesh } from '../../model/mesh.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { clamp } from '../../util/clamp.ts';
import { getSimplifiedMesh } from './simplify-mesh.ts';

const MIN_LOD_PRIMITIVES = 25_000;
const SLOW_FRAME_MS = 50;
const TARGET_FRAME_MS = 10;
/** Lazy shader compilation can make one frame this slow, so such a time needs confirming. */
const MAX_COMPILE_MS = 400;

/** Provides a simplified mesh for interactive frames, if full-detail frames are slow. */
export class LodController {
  readonly #runtime: Runtime;
  readonly #mesh: Mesh;
  readonly #signal: AbortSignal;
  readonly #primitiveCount: number;
  /** Consecutive full-detail frames over `SLOW_FRAME_MS`. */
  #slowFrameCount = 0;

  /** @param signal Cancels the simplification. */
  constructor(runtime: Runtime, mesh: Mesh, signal: AbortSignal) {
    this.#runtime = runtime;
    this.#mesh = mesh;
    this.#signal = signal;
    this.#primitiveCount = mesh.triangleCount + mesh.pointCount;
  }

  /** Undefined while frames are fast, and until the simplification ends. */
  get lodMesh(): Mesh | undefined {
    return this.#slowFrameCount
      ? (this.#runtime.lodMeshes.get(this.#mesh) ?? undefined)
      : undefined;
  }

  /** Timing can add a frame of latency, so interactive frames are timed only if they are slow. */
  shouldTimeFrame(isInteractive: boolean): boolean {
    return (
      this.#primitiveCount > MIN_SIMPLIFIED_PRIMITIVES &&
      (!isInteractive || this.#slowFrameCount > 0)
    );
  }

  /** Records the duration of a full-detail frame. Returns whether to time another frame. */
  recordFrameTime(durationMs: number): boolean {
    this.#slowFrameCount = durationMs < SLOW_FRAME_MS ? 0 : this.#slowFrameCount + 1;
    if (this.#slowFrameCount === 1 && durationMs < MAX_COMPILE_MS) return true;
    if (this.#slowFrameCount) void this.#buildLodMesh(TARGET_FRAME_MS / durationMs);
    return false;
  }

  async #buildLodMesh(targetRatio: number): Promise<void> {
    const { lodMeshes } = this.#runtime;
    const mesh = this.#mesh;
    if (lodMeshes.has(mesh)) return;
    lodMeshes.set(mesh, null);
    const ratio = clamp(targetRatio, MIN_LOD_PRIMITIVES / this.#primitiveCount);
    lodMeshes.set(
      mesh,
      (await getSimplifiedMesh(this.#runtime, mesh, ratio, this.#signal)) ?? null,
    );
  }
}
