import { getShadowPart } from './dom.js';
import { projectToPixel } from './views.js';
import { waitForFrame, waitUntil } from './wait.js';

/**
 * Returns the RGBA `data` of `image`, the bounding box of its silhouette (alpha >= 16), and its
 * `area`, the sum of alpha in pixels.
 */
function readImagePixels(image) {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const getPixel = (x, y) =>
    [0, 1, 2, 3].map((i) => data[(Math.floor(y) * width + Math.floor(x)) * 4 + i]);
  const bounds = { left: width, top: height, right: 0, bottom: 0, area: 0 };
  for (let i = 0; i < width * height; i++) {
    bounds.area += data[i * 4 + 3] / 255;
    if (data[i * 4 + 3] < 16) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x + 1);
    bounds.bottom = Math.max(bounds.bottom, y + 1);
  }
  return {
    ...bounds,
    width,
    height,
    data,
    getPixel,
    /** `x` and `y` are in [0, 1], relative to the silhouette's bounding box. */
    getSilhouettePixel: (x, y) =>
      getPixel(
        bounds.left + x * (bounds.right - bounds.left),
        bounds.top + y * (bounds.bottom - bounds.top),
      ),
  };
}

export const readCanvasPixels = (element) => readImagePixels(getShadowPart(element, 'canvas'));
export const readBlobPixels = async (blob) => readImagePixels(await createImageBitmap(blob));

/** Returns the maximum difference between the premultiplied channels of `a` and `b`. */
export function computeMaxDifference(a, b) {
  if (a.data.length !== b.data.length) return Infinity;
  const getPremultiplied = ({ data }, i) => (i % 4 === 3 ? data[i] : (data[i] * data[i | 3]) / 255);
  return a.data.reduce(
    (maxDifference, _, i) =>
      Math.max(maxDifference, Math.abs(getPremultiplied(a, i) - getPremultiplied(b, i))),
    0,
  );
}

/**
 * Polls the element's canvas until it matches `toBlob()` within 2 levels, and returns its pixels.
 */
export async function waitForPixels(element) {
  for (;;) {
    const expected = await readBlobPixels(await element.toBlob());
    const actual = readCanvasPixels(element);
    if (computeMaxDifference(expected, actual) <= 2) return actual;
    await waitForFrame();
  }
}

/** Waits for the canvas to update, and returns the RGBA at the center of the silhouette. */
export const getCenterPixel = async (element) =>
  (await waitForPixels(element)).getSilhouettePixel(0.5, 0.5);

/** Returns the RGBA values at (-0.5, 0) and (0.5, 0) in ORTHO_VIEW, concatenated. */
export const getSidePixels = (pixels) =>
  [-0.5, 0.5].flatMap((x) => pixels.getPixel(...projectToPixel(x, 0)));

export const waitForSidePixels = async (element) => getSidePixels(await waitForPixels(element));

export const readSnapshotPixels = async (element, options) =>
  readBlobPixels(await element.toBlob(options));

/** Polls the canvas, without forcing a render, until its center pixel is within 2 of `color`. */
export const waitForCanvasColor = (element, color) =>
  waitUntil(() => {
    const { width, height, getPixel } = readCanvasPixels(element);
    return getPixel(width / 2, height / 2).every((value, i) => Math.abs(value - color[i]) <= 2);
  });

/** Returns the fraction of the pixels covered in `a` or `b` that differ by over 12 levels. */
export function computeMismatchRatio(a, b) {
  let [coveredCount, mismatchCount] = [0, 0];
  for (let offset = 0; offset < a.data.length; offset += 4) {
    if (!a.data[offset + 3] && !b.data[offset + 3]) continue;
    coveredCount++;
    if ([0, 1, 2, 3].some((i) => Math.abs(a.data[offset + i] - b.data[offset + i]) > 12))
      mismatchCount++;
  }
  return mismatchCount / coveredCount;
}

/** Returns the alpha-weighted mean RGB, and the mean alpha in [0, 1], of the silhouette box's middle 60%. */
export function computeInteriorMean({ left, top, right, bottom, getPixel }) {
  const [marginX, marginY] = [right - left, bottom - top].map((size) => Math.round(size * 0.2));
  const colorSums = [0, 0, 0];
  let [alphaSum, pixelCount] = [0, 0];
  for (let y = top + marginY; y < bottom - marginY; y++) {
    for (let x = left + marginX; x < right - marginX; x++) {
      const pixel = getPixel(x, y);
      for (const i of [0, 1, 2]) colorSums[i] += pixel[i] * pixel[3];
      alphaSum += pixel[3];
      pixelCount++;
    }
  }
  return { color: colorSums.map((sum) => sum / alphaSum), alpha: alphaSum / pixelCount / 255 };
}
