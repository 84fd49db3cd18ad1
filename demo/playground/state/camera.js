// Converts the element's camera to attribute values.
import { RADIANS_PER_DEGREE, splitTerms } from '../../../src/util/parse-values.ts';

/** For each camera limit, its attribute and the index of its term in `theta phi radius`. */
export const CAMERA_LIMITS = {
  Closest: ['min-camera-orbit', 2],
  Highest: ['min-camera-orbit', 1],
  Leftmost: ['min-camera-orbit', 0],
  Farthest: ['max-camera-orbit', 2],
  Lowest: ['max-camera-orbit', 1],
  Rightmost: ['max-camera-orbit', 0],
};

/** Formats `point` as "x y z", to about five significant digits of the diagonal of the bounds. */
export function formatPoint(point, { min, max }) {
  const diagonal = Math.hypot(...max.map((value, axis) => value - min[axis]));
  const decimalCount = Math.min(Math.max(4 - Math.floor(Math.log10(diagonal)), 0), 100);
  return point.map((value) => +value.toFixed(decimalCount)).join(' ');
}

const splitOrbit = (text = 'auto') => [...splitTerms(text), 'auto', 'auto'].slice(0, 3);

export function hasCameraLimit(attributes, limitName) {
  const [name, termIndex] = CAMERA_LIMITS[limitName];
  return splitOrbit(attributes[name])[termIndex] !== 'auto';
}

/** Returns the `camera-orbit` and `camera-target` of the view on screen. */
export function captureView(viewer, attributes) {
  const { theta, phi, radius, zoom, target } = viewer.getCameraOrbit();
  const { bounds } = viewer.model;
  // Limits on theta are absolute, so whole turns matter while there is one.
  const isLimited = ['Leftmost', 'Rightmost'].some((name) => hasCameraLimit(attributes, name));
  const wrappedTheta = isLimited ? theta : Math.atan2(Math.sin(theta), Math.cos(theta));
  const angles = [wrappedTheta, phi].map(
    (angle) => `${+(angle / RADIANS_PER_DEGREE).toFixed(2)}deg`,
  );
  const distance = zoom ? `${+(zoom * 100).toFixed(2)}%` : +radius.toPrecision(5);
  const center = bounds.max.map((max, axis) => (max + bounds.min[axis]) / 2);
  const [targetText, centerText] = [target, center].map((point) => formatPoint(point, bounds));
  return {
    'camera-orbit': [...angles, distance].join(' '),
    'camera-target': targetText === centerText ? null : targetText,
  };
}

/** Returns the attribute changes that remove the limit, or set it to the result of `captureView`. */
export function toggleCameraLimit(attributes, limitName, view) {
  const [name, termIndex] = CAMERA_LIMITS[limitName];
  const term = hasCameraLimit(attributes, limitName)
    ? 'auto'
    : splitOrbit(view['camera-orbit'])[termIndex];
  const text = splitOrbit(attributes[name]).with(termIndex, term).join(' ');
  return { ...view, [name]: text === 'auto auto auto' ? null : text };
}
