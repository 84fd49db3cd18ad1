// Each shape is a grid: an array of rows of { position, normal, uv } vertices.

export const TAU = Math.PI * 2;
export const lerp = (a, b, t) => a + (b - a) * t;
export const addScaled = (a, b, scale = 1) => a.map((value, i) => value + b[i] * scale);
const computeCrossProduct = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const normalizeVector = (a) => a.map((value) => value / (Math.hypot(...a) || 1));
export const createRange = (count, from = 0, to = 1) =>
  Array.from({ length: count + 1 }, (_, i) => lerp(from, to, i / count));
export const computeSignedPower = (value, power) => Math.sign(value) * Math.abs(value) ** power;
export const evaluateGaussian = (x, center, width) => Math.exp(-(((x - center) / width) ** 2));

/** Returns a Catmull-Rom spline through `points`, parameterized by t in [0, 1]. */
export const createSpline = (points) => (t) => {
  const position = t * (points.length - 1);
  const i = Math.min(Math.max(Math.floor(position), 0), points.length - 2);
  const [a, b, c, d] = [i - 1, i, i + 1, i + 2].map((k) => points[k] ?? points[k < 0 ? 0 : k - 1]);
  const fraction = position - i;
  return b.map(
    (_, k) =>
      b[k] +
      (fraction / 2) *
        (c[k] -
          a[k] +
          fraction *
            (2 * a[k] - 5 * b[k] + 4 * c[k] - d[k] + fraction * (3 * (b[k] - c[k]) + d[k] - a[k]))),
  );
};

/**
 * Samples `getPosition(u, v)` on a grid. `vValues` is an array or a function of u.
 * The normal is ∂P/∂u × ∂P/∂v.
 */
export function sampleSurface(getPosition, uValues, vValues) {
  const insetParameter = (t, values) => lerp(t, (values[0] + values.at(-1)) / 2, 1e-3);
  return uValues.map((u) => {
    const row = typeof vValues === 'function' ? vValues(u) : vValues;
    return row.map((v) => {
      // The normal is undefined at a pole, so differentiate slightly inside the domain.
      const [s, t] = [insetParameter(u, uValues), insetParameter(v, row)];
      const tangentU = addScaled(getPosition(s + 1e-5, t), getPosition(s - 1e-5, t), -1);
      const tangentV = addScaled(getPosition(s, t + 1e-5), getPosition(s, t - 1e-5), -1);
      return {
        position: getPosition(u, v),
        normal: normalizeVector(computeCrossProduct(tangentU, tangentV)),
        uv: [u, v],
      };
    });
  });
}

export const mirrorGrid = (grid) => {
  const negateX = ([x, y, z]) => [-x, y, z];
  return grid.toReversed().map((row) =>
    row.map((vertex) => ({
      ...vertex,
      position: negateX(vertex.position),
      normal: negateX(vertex.normal),
    })),
  );
};

/**
 * Revolves `getProfile(v)`, a [radius, height], about the y axis, then applies `transformPoint`.
 */
export const revolveProfile = (
  getProfile,
  radialSegments,
  profileSegments,
  transformPoint = (point) => point,
) =>
  sampleSurface(
    (u, v) => {
      const [radius, height] = getProfile(v);
      return transformPoint([radius * Math.sin(u * TAU), height, radius * Math.cos(u * TAU)]);
    },
    createRange(radialSegments),
    createRange(profileSegments),
  );

/** An `exponent` of 1 gives an ellipsoid; lower values approach a box. */
export const createSuperellipsoid = (center, radii, exponent = 1, radialSegments = 20) =>
  revolveProfile(
    (v) => [Math.sin(v * Math.PI), -Math.cos(v * Math.PI)],
    radialSegments,
    radialSegments / 2,
    (point) => point.map((value, i) => center[i] + radii[i] * computeSignedPower(value, exponent)),
  );

/**
 * Sweeps a circle along `getPathPoint(t)`. `referenceAxis` must never be parallel to the tangent.
 */
export const createTube = (
  getPathPoint,
  radius,
  pathSegments,
  referenceAxis = [0, 1, 0],
  radialSegments = 6,
) =>
  sampleSurface(
    (u, v) => {
      const tangent = normalizeVector(
        addScaled(getPathPoint(v + 1e-3), getPathPoint(v - 1e-3), -1),
      );
      const normal = normalizeVector(computeCrossProduct(referenceAxis, tangent));
      const localRadius = typeof radius === 'function' ? radius(v) : radius;
      return addScaled(
        addScaled(getPathPoint(v), normal, localRadius * Math.cos(u * TAU)),
        computeCrossProduct(tangent, normal),
        localRadius * Math.sin(u * TAU),
      );
    },
    createRange(radialSegments),
    createRange(pathSegments),
  );
