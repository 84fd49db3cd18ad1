import type { Vector } from '../model/mesh.ts';
import type { Geometry } from '../model/model.ts';
import { memoize } from '../util/cache.ts';
import type { PartStyle, PartStyles } from './draw-list.ts';
import { getBoxCenter, getGroupBox, listBoxCorners } from './group-bounds.ts';
import {
  createTranslation,
  multiplyMatrices,
  transformDirection,
  transformPoint,
  type Matrix,
} from './matrix.ts';
import type { BoundingCircle, SceneTransform } from './scene-transform.ts';
import { scale } from './vector.ts';

const NEUTRAL_STYLE: PartStyle = { color: [0, 0, 0, 0], opacity: 1 };

/** Returns the top-level groups. A group that contains the whole model does not count as a level. */
const listTopGroups = memoize(
  (nodes: Geometry['nodes'], { submeshes }: Geometry['mesh']): number[] => {
    for (let depth = 0; ; depth++) {
      const groups = new Set(
        submeshes.map(({ node }): number | undefined => nodes[node].groups[depth]),
      );
      if (groups.size > 1 || groups.has(undefined) || !groups.size)
        return [...groups].filter((group) => group !== undefined);
    }
  },
);

/** Returns each top-level group's box in scene space, as a center and a half size. */
const listSceneBoxes = memoize(
  (geometry: Geometry, matrix: Matrix): [center: Vector, halfSize: Vector][] =>
    listTopGroups(geometry.nodes, geometry.mesh).map((group) => {
      const box = getGroupBox(geometry, group);
      const halfSize = [0, 1, 2].map((axis) => (box[axis + 3] - box[axis]) / 2);
      return [
        transformPoint(getBoxCenter(box), matrix),
        transformDirection(halfSize, matrix).map(Math.abs) as Vector,
      ];
    }),
);

/** Returns `styles` with each top-level group moved outward by `factor` times its offset from the center. */
export function explodeStyles(geometry: Geometry, styles: PartStyles, factor: number): PartStyles {
  const groups = new Map(styles.groups);
  for (const group of listTopGroups(geometry.nodes, geometry.mesh)) {
    const style = groups.get(group) ?? NEUTRAL_STYLE;
    const translation = createTranslation(
      scale(getBoxCenter(getGroupBox(geometry, group)), factor),
    );
    groups.set(group, {
      color: style.color,
      opacity: style.opacity,
      transform: style.transform ? multiplyMatrices(translation, style.transform) : translation,
    });
  }
  return { ...styles, groups };
}

/** Returns `transform` with the framing and the ground of the exploded model. */
export function explodeTransform(
  geometry: Geometry,
  transform: SceneTransform,
  factor: number,
): SceneTransform {
  const boxes = listSceneBoxes(geometry, transform.matrix).map(([center, halfSize]) =>
    [0, 1, 2, 3, 4, 5].map(
      (i) => center[i % 3] * (1 + factor) + halfSize[i % 3] * (i < 3 ? -1 : 1),
    ),
  );
  const boundingCircles = boxes.flatMap(
    ([minX, minY, minZ, maxX, maxY, maxZ]): BoundingCircle[] => {
      const radius = Math.hypot(Math.max(-minX, maxX), Math.max(-minZ, maxZ));
      return [
        [minY, radius],
        [maxY, radius],
      ];
    },
  );
  const groundHeight = boxes.reduce(
    (height, box) => Math.min(height, box[1]),
    transform.groundHeight,
  );
  return {
    ...transform,
    groundHeight,
    explosion: { factor, boundingCircles, listCorners: () => boxes.flatMap(listBoxCorners) },
  };
}
