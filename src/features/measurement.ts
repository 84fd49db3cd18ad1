import type { Vector } from '../model/mesh.ts';
import { computeRay } from '../scene/camera.ts';
import { transformPoint } from '../scene/matrix.ts';
import { createRaycastTarget, raycast, type RayHit } from '../scene/raycast.ts';
import type { Scene } from '../scene/scene.ts';
import { locatePoint, projectPoint, type SurfacePoint } from '../scene/surface-point.ts';
import { TimeSlicer } from '../util/time-slicing.ts';

/** Rays on a ring around the pointer find the corners that it is near but not over. */
const RING_RAY_COUNT = 12;
/** As multiples of the snap radius. */
const RING_RADII = [0.5, 1, 1.8];

/**
 * Returns the point of the surface at NDC `x` and `y`, or a visible vertex within `snapRadiusPx` CSS
 * pixels of it. A vertex where more differently facing triangles meet wins over a nearer one.
 */
export async function findMeasurePoint(
  scene: Scene,
  x: number,
  y: number,
  snapRadiusPx: number,
): Promise<SurfacePoint | undefined> {
  const { view, size } = scene;
  const target = await createRaycastTarget(scene);
  const [radiusX, radiusY] = [size.width, size.height].map(
    (length) => (2 * snapRadiusPx * size.pixelRatio) / length,
  );
  // Each ray tests every group of an exploded model.
  const slicer = new TimeSlicer();
  const centerHit = raycast(target, computeRay(view, x, y));
  const hits = [centerHit];
  for (const radius of RING_RADII) {
    for (let i = 0; i < RING_RAY_COUNT; i++) {
      const angle = (2 * Math.PI * (i + radius)) / RING_RAY_COUNT;
      const [offsetX, offsetY] = [Math.cos(angle) * radiusX, Math.sin(angle) * radiusY];
      hits.push(raycast(target, computeRay(view, x + offsetX * radius, y + offsetY * radius)));
      await slicer.yieldIfDue();
    }
  }

  const incidences = hits.flatMap(
    (hit) => hit?.corners.map((position): [Vector, RayHit] => [position, hit]) ?? [],
  );
  const candidates = [...Map.groupBy(incidences, ([position]) => position.join()).values()].flatMap(
    (group) => {
      const [[position, { submesh }]] = group;
      const { point } = locatePoint(scene, { position, submesh });
      const [pointX, pointY] = transformPoint(point, view.viewProjection);
      const distance = Math.hypot((pointX - x) / radiusX, (pointY - y) / radiusY);
      const facingCount = new Set(
        group.map(([, { normal }]) => normal.map((value) => Math.round(value * 1.4)).join()),
      ).size;
      return distance <= 1 ? [{ position, submesh, rank: distance - facingCount }] : [];
    },
  );
  for (const { position, submesh } of candidates.toSorted((a, b) => a.rank - b.rank)) {
    if (!projectPoint(scene, target, { position, submesh }).isHidden) return { position, submesh };
    await slicer.yieldIfDue();
  }
  return centerHit && { position: centerHit.position, submesh: centerHit.submesh };
}
