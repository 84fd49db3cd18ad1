import { buildSimplifiedMesh } from '../../geometry/simplified-mesh.ts';
import { getErrorMessage } from '../../model/errors.ts';
import type { Mesh } from '../../model/mesh.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { memoize } from '../../util/cache.ts';
import { copyTimeSliced } from '../../util/time-slicing.ts';

/**
 * Returns a mesh with the same submeshes, and about `ratio` of the triangles and points. Resolves
 * to undefined if that fails, or if `signal` aborts.
 */
export const getSimplifiedMesh = memoize(
  (runtime: Runtime, mesh: Mesh, ratio: number, signal: AbortSignal) =>
    runtime.simplificationLimiter
      .run(() => simplifyMesh(runtime, mesh, ratio, signal))
      .catch((error: unknown) => {
        if (!signal.aborted)
          console.error(`<lit-model>: mesh simplification failed. ${getErrorMessage(error)}`);
        return undefined;
      }),
);

async function simplifyMesh(
  { workers, assets }: Runtime,
  mesh: Mesh,
  ratio: number,
  signal: AbortSignal,
): Promise<Mesh> {
  const { position } = mesh.attributes;
  const positions = await copyTimeSliced(position);
  const indices = await copyTimeSliced(mesh.indices);
  const primitives = mesh.submeshes.map(({ primitive }) => primitive);
  const indexCounts = Uint32Array.from(mesh.submeshes, ({ count }) => count);
  const result = await workers.run(signal, (callWorker) =>
    callWorker(
      'simplifyIndices',
      [assets.getUrl('simplify'), [positions, indices, primitives, indexCounts, ratio]],
      [positions.buffer, indices.buffer],
    ),
  );
  return buildSimplifiedMesh(mesh, result);
}
