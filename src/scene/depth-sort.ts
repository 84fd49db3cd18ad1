import type { Mesh } from '../model/mesh.ts';
import { getDrawMatrix, type Draw } from './draw-list.ts';
import type { Scene } from './scene.ts';
import { dot } from './vector.ts';

/** Depth is quantized into slices, and each slice can need one draw call per input draw. */
const TARGET_DRAW_COUNT = 1024;
const MIN_SLICE_COUNT = 8;
const MAX_SLICE_COUNT = 4096;

/** Sorts the triangles of `draws` from back to front, by a counting sort on depth slice and draw. */
export function sortByDepth(
  { mesh, transform, view, boundingRadius }: Scene,
  draws: readonly Draw[],
): { indices: Mesh['indices']; draws: Draw[] } {
  const { indices } = mesh;
  const positions = mesh.attributes.position;
  const indexCount = draws.reduce((sum, draw) => sum + draw.count, 0);
  const hasFewDraws =
    draws.length === 1 || (indexCount / 3 <= TARGET_DRAW_COUNT && draws.length < 64);
  const sliceCount = hasFewDraws
    ? MAX_SLICE_COUNT
    : Math.max(Math.floor(TARGET_DRAW_COUNT / draws.length), MIN_SLICE_COUNT);
  const triangleBuckets = new Uint32Array(indexCount / 3);
  const bucketOffsets = new Uint32Array(sliceCount * draws.length + 1);

  let triangle = 0;
  draws.forEach((draw, drawIndex) => {
    const matrix = getDrawMatrix(draw, transform);
    const [x, y, z, bias] = [0, 4, 8, 12].map(
      (column) => (dot(matrix.slice(column), view.axes[2]) * sliceCount) / 2 / boundingRadius,
    );
    for (let index = draw.start, drawEnd = index + draw.count; index < drawEnd;) {
      let sum = 0;
      for (const end = index + 3; index < end; index++) {
        const offset = indices[index] * 3;
        sum += positions[offset] * x + positions[offset + 1] * y + positions[offset + 2] * z;
      }
      const slice = Math.min(Math.max((sum / 3 + bias + sliceCount / 2) | 0, 0), sliceCount - 1);
      bucketOffsets[(triangleBuckets[triangle++] = slice * draws.length + drawIndex) + 1] += 3;
    }
  });

  const sortedDraws: Draw[] = [];
  let previous;
  for (let bucket = 0; bucket < bucketOffsets.length - 1; bucket++) {
    const count = bucketOffsets[bucket + 1];
    const draw = draws[bucket % draws.length];
    bucketOffsets[bucket + 1] += bucketOffsets[bucket];
    if (!count) continue;
    if (draw === previous) sortedDraws.at(-1)!.count += count;
    else sortedDraws.push({ ...draw, start: bucketOffsets[bucket], count });
    previous = draw;
  }

  const sortedIndices = new Uint32Array(indexCount);
  triangle = 0;
  for (const { start, count } of draws) {
    for (let index = start; index < start + count; triangle++) {
      for (const end = index + 3; index < end; index++)
        sortedIndices[bucketOffsets[triangleBuckets[triangle]]++] = indices[index];
    }
  }
  return { indices: sortedIndices, draws: sortedDraws };
}
