import { getBvh, peekBvh, type Bvh } from '../geometry/bvh.ts';
import { interpolateAttribute, intersectMesh } from '../geometry/intersect.ts';
import { findSubmesh, TRIANGLES, type Mesh, type Submesh, type Vector } from '../model/mesh.ts';
import type { Ray } from './camera.ts';
import { getDrawList, getDrawMatrix, type Draw } from './draw-list.ts';
import { invertMatrix, transformDirection, transformPoint } from './matrix.ts';
import { isHole, type OpacityMask } from './opacity.ts';
import type { SceneTransform } from './scene-transform.ts';
import type { CullFace, Scene } from './scene.ts';
import type { CapDraw } from './section-caps.ts';
import { isCutAway, type Section } from './section.ts';
import { add, addScaled, normalize } from './vector.ts';

/** The geometry that rays are tested against. */
export interface RaycastTarget {
  mesh: Mesh;
  bvh: Bvh;
  transform: SceneTransform;
  draws: readonly Draw[];
  cullFace: CullFace;
  /** By material index. Rays pass through their holes. */
  opacityMasks: readonly (OpacityMask | undefined)[];
  section?: Section;
  caps?: RaycastTarget;
}

export interface RayHit {
  /** In multiples of the ray's direction. */
  distance: number;
  /** In scene space. */
  point: Vector;
  /** This and `normal` are in file space, without the group's transform. */
  position: Vector;
  normal: Vector;
  /** The vertices of the triangle, like `position`. */
  corners: Vector[];
  /** Of the model's mesh, even for a cap. */
  submesh: Submesh;
}

/** Returns the visible geometry of `scene`, at full detail. */
export async function createRaycastTarget(scene: Scene): Promise<RaycastTarget> {
  await Promise.all([getBvh(scene.model.mesh), scene.caps && getBvh(scene.caps.mesh)]);
  return peekRaycastTarget(scene)!;
}

/** Like `createRaycastTarget`, but returns undefined while the hierarchy is built. */
export function peekRaycastTarget({
  model,
  transform,
  partStyles,
  settings,
  opacityMasks,
  section,
  caps,
}: Scene): RaycastTarget | undefined {
  const { mesh } = model;
  const [bvh, capBvh] = [peekBvh(mesh), caps && peekBvh(caps.mesh)];
  const draws = getDrawList(model, mesh, partStyles);
  const capTarget = capBvh && {
    mesh: caps!.mesh,
    draws: caps!.draws,
    bvh: capBvh,
    transform,
    cullFace: 'none' as const,
    opacityMasks: [],
  };
  return (
    bvh && {
      mesh,
      bvh,
      transform,
      draws,
      cullFace: settings.cullFace,
      opacityMasks,
      section,
      caps: capTarget,
    }
  );
}

/** Returns the first triangle that a scene-space ray hits within `maxDistance`. */
export function raycast(
  { mesh, bvh, transform, draws, cullFace, opacityMasks, section, caps }: RaycastTarget,
  ray: Ray,
  maxDistance = Infinity,
): RayHit | undefined {
  let nearest = caps && raycast(caps, ray, maxDistance);
  if (nearest) nearest.submesh = (nearest.submesh as CapDraw).source;
  for (const draw of draws) {
    const inverse = draw.transform
      ? invertMatrix(getDrawMatrix(draw, transform))
      : transform.inverse;
    if (draw.primitive !== TRIANGLES || !inverse) continue;
    const origin = transformPoint(ray.origin, inverse);
    const direction = transformDirection(ray.direction, inverse);
    const culledFace = cullFace === 'none' && draw.isSingleSided ? 'back' : cullFace;
    const mask = draw.hasUvs && opacityMasks[draw.material];
    const hit = intersectMesh(
      mesh,
      bvh,
      { origin, direction },
      {
        startTriangle: draw.start / 3,
        endTriangle: (draw.start + draw.count) / 3,
        maxDistance: nearest?.distance ?? maxDistance,
        acceptHit: (candidate) =>
          culledFace !== (candidate.isFrontFacing ? 'front' : 'back') &&
          !(mask && isHole(mask, mesh, candidate)) &&
          !(
            section && isCutAway(section, addScaled(ray.origin, ray.direction, candidate.distance))
          ),
      },
    );
    if (!hit) continue;
    const { distance, triangle } = hit;
    nearest = {
      distance,
      point: addScaled(ray.origin, ray.direction, distance),
      position: add(addScaled(origin, direction, distance), mesh.origin),
      normal: normalize(interpolateAttribute(mesh, mesh.attributes.normal, 3, hit)),
      corners: Array.from(mesh.indices.subarray(triangle * 3, triangle * 3 + 3), (vertex) =>
        add([...mesh.attributes.position.subarray(vertex * 3, vertex * 3 + 3)], mesh.origin),
      ),
      submesh: findSubmesh(mesh, triangle),
    };
  }
  return nearest;
}
