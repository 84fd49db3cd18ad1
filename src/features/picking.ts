import type { Vector } from '../model/mesh.ts';
import { computeRay } from '../scene/camera.ts';
import { createRaycastTarget, raycast, type RayHit } from '../scene/raycast.ts';
import type { Scene } from '../scene/scene.ts';
import { attachToSurface, projectPoint } from '../scene/surface-point.ts';

export interface PickResult {
  /** In file space, without the CSS transform of its group. */
  position: Vector;
  normal: Vector;
  /** The name of the innermost group. */
  group: string | null;
  material: string | null;
}

/** Returns the surface that is visible at NDC `x` and `y`. */
export async function raycastViewport(
  scene: Scene,
  x: number,
  y: number,
): Promise<RayHit | undefined> {
  if (!(Math.max(Math.abs(x), Math.abs(y)) <= 1)) return undefined;
  return raycast(await createRaycastTarget(scene), computeRay(scene.view, x, y));
}

export interface ProjectResult {
  clientX: number;
  clientY: number;
  /** False if the point is hidden, cut away or outside the element. */
  isVisible: boolean;
}

/** Returns the NDC at which a file-space `position` is drawn. */
export async function projectPosition(
  scene: Scene,
  position: readonly number[],
): Promise<{ x: number; y: number; isVisible: boolean }> {
  const target = await createRaycastTarget(scene);
  const { x, y, isHidden } = projectPoint(scene, target, attachToSurface(scene, target, position));
  return { x, y, isVisible: !isHidden && Math.max(Math.abs(x), Math.abs(y)) <= 1 };
}

export async function pickSurface(scene: Scene, x: number, y: number): Promise<PickResult | null> {
  const hit = await raycastViewport(scene, x, y);
  if (!hit) return null;
  const { groups, materials, nodes } = scene.model;
  const { position, normal, submesh } = hit;
  return {
    position,
    normal,
    group: groups[nodes[submesh.node].groups.at(-1) ?? -1]?.name ?? null,
    material: materials[submesh.material].name || null,
  };
}
