import { transformPoint } from '../../scene/matrix.ts';
import type { Scene } from '../../scene/scene.ts';
import { dot, lerp, subtract, type ReadonlyVector } from '../../scene/vector.ts';

/** In CSS pixels from the top left of the canvas. */
export type ScreenPoint = [x: number, y: number];

/** A labelled line that is drawn over the picture. A single point has equal ends and no label. */
export interface Annotation {
  start: ScreenPoint;
  end: ScreenPoint;
  type: 'dimension' | 'measurement';
  label: string;
}

export const getCssSize = ({ size: { width, height, pixelRatio } }: Scene): ScreenPoint => [
  width / pixelRatio,
  height / pixelRatio,
];

/** Returns the middle of the part of a line that is within the canvas, or undefined if none is. */
export function findVisibleMidpoint(
  { start, end }: Pick<Annotation, 'start' | 'end'>,
  canvasSize: ScreenPoint,
): ScreenPoint | undefined {
  let [entry, exit] = [0, 1];
  for (const axis of [0, 1]) {
    const [a, b] = [0, canvasSize[axis]].map(
      (edge) => (edge - start[axis]) / (end[axis] - start[axis]),
    );
    [entry, exit] = [Math.max(entry, Math.min(a, b)), Math.min(exit, Math.max(a, b))];
  }
  const t = (entry + exit) / 2;
  return entry <= exit
    ? [start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t]
    : undefined;
}

/** Projects a scene-space segment. Returns undefined if all of it is behind the camera or outside the canvas. */
export function projectSegment(
  scene: Scene,
  start: ReadonlyVector,
  end: ReadonlyVector,
): Pick<Annotation, 'start' | 'end'> | undefined {
  const { eye, axes, isOrthographic, distance, viewProjection } = scene.view;
  const [width, height] = getCssSize(scene);
  const [startDepth, endDepth] = [start, end].map((point) =>
    isOrthographic ? 1 : dot(subtract(eye, point), axes[2]) - distance / 200,
  );
  if (startDepth <= 0 && endDepth <= 0) return undefined;
  const clipped = lerp(start, end, startDepth / (startDepth - endDepth));
  const project = (point: ReadonlyVector): ScreenPoint => {
    const [x, y] = transformPoint(point, viewProjection);
    return [((1 + x) * width) / 2, ((1 - y) * height) / 2];
  };
  const ends = {
    start: project(startDepth > 0 ? start : clipped),
    end: project(endDepth > 0 ? end : clipped),
  };
  return findVisibleMidpoint(ends, [width, height]) && ends;
}
