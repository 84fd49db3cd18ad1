import type { Mesh } from '../../model/mesh.ts';
import { getOrCreate } from '../../util/cache.ts';
import type { GL } from '../gl/types.ts';
import { GpuMesh } from './gpu-mesh.ts';

interface Variants {
  byMesh: WeakMap<Mesh, GpuMesh>;
  all: Set<GpuMesh>;
}

/** It is created here, where the closure cannot keep the mesh alive. */
const createDisposer =
  ({ all }: Variants, gpuMesh: GpuMesh) =>
  (): void => {
    if (all.delete(gpuMesh)) gpuMesh.dispose();
  };

/** The mesh buffers of one context. Models that differ only in their materials share them. */
export class MeshCache {
  readonly #gl: GL;
  readonly #variantsByBase = new Map<Mesh, Variants>();
  /** Frees a variant that no element can draw again, such as the edges of an earlier angle. */
  readonly #finalizer = new FinalizationRegistry<() => void>((dispose) => dispose());

  constructor(gl: GL) {
    this.#gl = gl;
  }

  /** Starts uploading `mesh`, which is `base` or derived from it, unless it is cached. */
  acquire(base: Mesh, mesh: Mesh): GpuMesh {
    const variants = getOrCreate(this.#variantsByBase, base, (): Variants => ({
      byMesh: new WeakMap(),
      all: new Set(),
    }));
    return getOrCreate(variants.byMesh, mesh, () => {
      const gpuMesh = new GpuMesh(this.#gl, mesh);
      variants.all.add(gpuMesh);
      this.#finalizer.register(mesh, createDisposer(variants, gpuMesh), gpuMesh);
      return gpuMesh;
    });
  }

  /** Deletes the buffers of every other base mesh. */
  keepOnly(bases: ReadonlySet<Mesh>): void {
    for (const [base, variants] of this.#variantsByBase) {
      if (bases.has(base)) continue;
      for (const gpuMesh of variants.all) {
        this.#finalizer.unregister(gpuMesh);
        gpuMesh.dispose();
      }
      this.#variantsByBase.delete(base);
    }
  }
}
