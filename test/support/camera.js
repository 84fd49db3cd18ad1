import { readCanvasPixels } from './pixels.js';
import { waitForFrames, waitUntil } from './wait.js';

/** Returns [theta, phi, radius], with the angles in degrees. */
export const getOrbitDegrees = (element) =>
  element.getCameraOrbit().toString().split(' ').map(parseFloat);

export const waitForOrbit = (element, expected) =>
  waitUntil(() =>
    expected.every((value, i) => Math.abs(getOrbitDegrees(element)[i] - value) < 1e-3),
  );

/** Waits until the silhouette's [left, top, right, bottom] is within 1 px of `expected`. */
export const waitForSilhouette = (element, expected) =>
  waitUntil(() => {
    const { left, top, right, bottom } = readCanvasPixels(element);
    return [left, top, right, bottom].every((edge, i) => Math.abs(edge - expected[i]) <= 1);
  });

/** Waits until the camera has reached its goal, without changing that goal. */
export async function waitForStillCamera(element) {
  await element.setCamera();
  await waitForFrames(1);
}
