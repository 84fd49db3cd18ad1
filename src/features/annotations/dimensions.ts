import { transformDirection } from '../../scene/matrix.ts';
import type { SceneTransform } from '../../scene/scene-transform.ts';
import type { Scene } from '../../scene/scene.ts';
import { subtract } from '../../scene/vector.ts';
import { projectSegment, type Annotation } from './annotation.ts';

/** The gap between the box and its dimension lines, in scene units. */
const LINE_OFFSET = 0.05;

/** Returns `transform` with a framing that includes the dimension lines. */
export function frameDimensions(transform: SceneTransform): SceneTransform {
  const [x, y, z] = transform.halfSize.map((half) => half + LINE_OFFSET);
  const radius = Math.hypot(x, z);
  return {
    ...transform,
    boundingCircles: [...transform.boundingCircles, [-y, radius], [y, radius]],
  };
}

/** Returns one line along each side of the bounding box: on the ground toward the camera, and at the left. */
export function listDimensions(
  scene: Scene,
  formatLength: (length: number) => string,
): Annotation[] {
  const { model, transform, view } = scene;
  const { min, max } = model.mesh.framingBounds;
  const [x, y, z] = transform.halfSize;
  const [right, , back] = view.axes;
  const [nearX, nearZ] = [back[0] < 0 ? -1 : 1, back[2] < 0 ? -1 : 1];
  const [leftX, leftZ] = [right[0] > 0 ? -1 : 1, right[2] > 0 ? -1 : 1].map(
    (sign, i) => sign * ([x, z][i] + LINE_OFFSET / 2),
  );
  const segments = [
    [
      [-x, -y, nearZ * (z + LINE_OFFSET)],
      [x, -y, nearZ * (z + LINE_OFFSET)],
    ],
    [
      [leftX, -y, leftZ],
      [leftX, y, leftZ],
    ],
    [
      [nearX * (x + LINE_OFFSET), -y, -z],
      [nearX * (x + LINE_OFFSET), -y, z],
    ],
  ];
  // The scene's axes are a permutation of the file's.
  const fileAxes = transformDirection([1, 2, 3], transform.matrix).map(
    (value) => Math.round(Math.abs(value) * transform.unitLength) - 1,
  );
  return segments.flatMap(([start, end], axis) => {
    const length = subtract(max, min)[fileAxes[axis]];
    const ends = length > 0 && projectSegment(scene, start, end);
    return ends ? [{ ...ends, type: 'dimension' as const, label: formatLength(length) }] : [];
  });
}
