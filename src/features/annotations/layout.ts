import { clamp } from '../../util/clamp.ts';
import { findVisibleMidpoint, type Annotation, type ScreenPoint } from './annotation.ts';

const LABEL_GAP_PX = 3;

export interface ScreenBox {
  center: ScreenPoint;
  size: ScreenPoint;
}

/**
 * Returns the center of each label: near the middle of its line, within the canvas, and clear of the
 * earlier labels and the `obstacles`.
 */
export function layOutLabels(
  annotations: readonly Annotation[],
  labelSizes: readonly ScreenPoint[],
  canvasSize: ScreenPoint,
  obstacles: readonly ScreenBox[] = [],
): ScreenPoint[] {
  const boxes = [...obstacles];
  return annotations.map(({ start, end }, index) => {
    const size = labelSizes[index];
    const fitToCanvas = (point: number[]) =>
      point.map((value, axis) =>
        clamp(
          value,
          size[axis] / 2 + LABEL_GAP_PX,
          canvasSize[axis] - size[axis] / 2 - LABEL_GAP_PX,
        ),
      ) as ScreenPoint;
    const [x, y] = fitToCanvas(findVisibleMidpoint({ start, end }, canvasSize) ?? start);
    const rowHeight = size[1] + LABEL_GAP_PX;
    // A label would cover a short line.
    const isShort =
      Math.abs(start[0] - end[0]) < size[0] * 1.3 && Math.abs(start[1] - end[1]) < size[1] * 2;
    const candidates = [0, -1, 1, -2, 2, -3, 3, -4, 4]
      .slice(isShort ? 1 : 0)
      .map((row) => fitToCanvas([x, y + row * rowHeight]));
    const isClear = (point: ScreenPoint): boolean =>
      boxes.every((other) =>
        [0, 1].some(
          (axis) =>
            Math.abs(point[axis] - other.center[axis]) >= (size[axis] + other.size[axis]) / 2 + 1,
        ),
      );
    const center = candidates.find(isClear) ?? candidates[0];
    boxes.push({ center, size });
    return center;
  });
}
