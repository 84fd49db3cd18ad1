import type { Size } from './types.ts';

/** Elements of different sizes share one buffer, which should not be reallocated for each. */
const SHRINK_DELAY_MS = 300;

/**
 * Returns a function from a required size to the size to allocate. The allocation grows at once,
 * and shrinks once no request has used half its area for `SHRINK_DELAY_MS`.
 */
export function createSizeTracker(): (requiredSize: Size) => Size {
  let size: Size = [1, 1];
  let lastUsedTime = 0;
  return ([width, height]) => {
    const now = performance.now();
    if (now - lastUsedTime > SHRINK_DELAY_MS) size = [1, 1];
    size = [Math.max(width, size[0]), Math.max(height, size[1])];
    if (width * height * 2 > size[0] * size[1]) lastUsedTime = now;
    return size;
  };
}
