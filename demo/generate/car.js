// Generates a coupé. Units are meters, and the front faces +z.
import { saveModel, savePattern } from './files.js';
import {
  createSuperellipsoid,
  evaluateGaussian,
  revolveProfile,
  mirrorGrid,
  lerp,
  computeSignedPower,
  createSpline,
  createRange,
  sampleSurface,
  TAU,
  createTube,
} from './shapes.js';

const HALF_LENGTH = 2.08;
const AXLES = [1.27, -1.13];
const WHEEL_RADIUS = 0.335;
const ARCH_RADIUS = 0.385;
const SILL_HEIGHT = 0.2;

const addMirroredGrids = (...grids) => grids.flatMap((grid) => [grid, mirrorGrid(grid)]);
const getDeckHeight = createSpline(
  [0.72, 0.83, 0.88, 0.88, 0.87, 0.86, 0.82, 0.74, 0.6].map((y) => [y]),
);

/**
 * Returns a point on the +x half of the body. `longitude` is -π/2 at the rear and π/2 at the
 * front; `polarAngle` is 0 at the top.
 */
function getBodyPoint(longitude, polarAngle) {
  const z = HALF_LENGTH * Math.sin(longitude);
  const taper = Math.abs(Math.cos(longitude));
  const normalizedX = computeSignedPower(Math.sin(polarAngle), 0.62);
  const normalizedY = computeSignedPower(Math.cos(polarAngle), 0.62);
  const width =
    (0.8 +
      0.05 * evaluateGaussian(z, AXLES[0], 0.6) +
      0.085 * evaluateGaussian(z, AXLES[1], 0.65)) *
    taper ** 0.3;
  const fenderHeight =
    0.17 * evaluateGaussian(z, 1.62, 0.72) * Math.min(taper * 3, 1) +
    0.09 * evaluateGaussian(z, -1.25, 0.6);
  const top =
    getDeckHeight(z / HALF_LENGTH / 2 + 0.5)[0] -
    0.42 +
    fenderHeight * evaluateGaussian(normalizedX, 0.8, 0.3);
  return [
    width * normalizedX,
    0.42 + (normalizedY > 0 ? top : 0.3) * normalizedY * taper ** 0.34,
    z,
  ];
}

const convertZToLongitude = (z) => Math.asin(z / HALF_LENGTH);

/** Bisects for the polar angle at which the body meets the sill or a wheel arch. */
function findLowerEdgeAngle(longitude) {
  const z = HALF_LENGTH * Math.sin(longitude);
  const arches = AXLES.map(
    (axle) => WHEEL_RADIUS + Math.sqrt(ARCH_RADIUS ** 2 - (z - axle) ** 2) || 0,
  );
  const minHeight = Math.max(SILL_HEIGHT, ...arches);
  let [low, high] = [0.5, Math.PI];
  for (let i = 0; i < 30; i++) {
    const middle = (low + high) / 2;
    if (getBodyPoint(longitude, middle)[1] > minHeight) low = middle;
    else high = middle;
  }
  return low;
}

const getArchLongitude = (axle, t) =>
  convertZToLongitude(axle - ARCH_RADIUS * 0.9999 * Math.cos(t * Math.PI));
const longitudes = [
  ...createRange(72, -Math.PI / 2, Math.PI / 2).filter((longitude) =>
    AXLES.every((axle) => Math.abs(HALF_LENGTH * Math.sin(longitude) - axle) > ARCH_RADIUS),
  ),
  ...AXLES.flatMap((axle) => [
    ...createRange(22).map((t) => getArchLongitude(axle, t)),
    ...[-1, 1].map((side) => convertZToLongitude(axle + side * (ARCH_RADIUS + 0.002))),
  ]),
].toSorted((a, b) => a - b);
const bodyShell = sampleSurface(getBodyPoint, longitudes, (longitude) =>
  createRange(30).map((t) => t ** 1.25 * findLowerEdgeAngle(longitude)),
);
const createSeam = (getPathPoint) =>
  createTube(
    (t) => getBodyPoint(convertZToLongitude(getPathPoint(t)[0]), Math.abs(getPathPoint(t)[1])),
    0.0045,
    48,
    [0.6, 0.8, 0.01],
    4,
  );
const doorSeam = createSeam(
  createSpline([
    [0.56, 0.62],
    [0.62, 1.1],
    [0.62, 1.7],
    [0.55, 2.02],
    [0.3, 2.06],
    [-0.25, 2.06],
    [-0.48, 1.98],
    [-0.56, 1.5],
    [-0.54, 0.62],
  ]),
);
const hoodSeam = createSeam(
  createSpline([
    [0.95, 0.33],
    [1.3, 0.31],
    [1.65, 0.27],
    [1.88, 0.2],
    [1.94, 0.06],
    [1.95, 0],
  ]),
);
const archLips = AXLES.map((axle) =>
  createTube(
    (t) => getBodyPoint(getArchLongitude(axle, t), findLowerEdgeAngle(getArchLongitude(axle, t))),
    0.014,
    28,
    [1, 0, 0],
  ),
);

/** Interpolates the cabin's horizontal cross-section at a height fraction in [0, 1]. */
const getCabinSection = createSpline([
  // [y, half width, front z, rear z]
  [0.66, 0.69, 1.02, -1.86],
  [0.92, 0.655, 0.72, -1.42],
  [1.1, 0.6, 0.48, -1.06],
  [1.235, 0.52, 0.27, -0.72],
  [1.295, 0.32, 0.05, -0.48],
  [1.31, 0, -0.2, -0.2],
]);

/** Returns a point on the +x half of the cabin. `azimuth` is 0 at the front and π at the rear. */
function getCabinPoint(azimuth, heightFraction) {
  const [y, width, front, back] = getCabinSection(heightFraction);
  const normalizedZ = computeSignedPower(Math.cos(azimuth), 0.6);
  return [
    width * computeSignedPower(Math.sin(azimuth), 0.6) * (1 + 0.06 * normalizedZ),
    y,
    lerp(back, front, normalizedZ / 2 + 0.5),
  ];
}
const [WINDOW_BOTTOM, WINDOW_TOP] = [0.19, 0.56];
const WINDOWS = [
  [0, 0.72],
  [0.84, 1.56],
  [1.572, 1.98],
  [2.5, Math.PI],
];
const PILLARS = WINDOWS.slice(1).map(([from], i) => [WINDOWS[i][1], from]);
const createCabinPanel = ([from, to]) =>
  sampleSurface(
    getCabinPoint,
    createRange(Math.ceil((to - from) * 14), from, to),
    createRange(6, WINDOW_BOTTOM, WINDOW_TOP),
  );
const cabinAzimuths = [...WINDOWS, ...PILLARS]
  .flatMap(([from, to]) => createRange(Math.ceil((to - from) * 14), from, to))
  .toSorted((a, b) => a - b);
const windowTrim = WINDOWS.flatMap(([from, to]) => [
  ...[WINDOW_BOTTOM, WINDOW_TOP].map((heightFraction) =>
    createTube((t) => getCabinPoint(lerp(from, to, t), heightFraction), 0.009, 14),
  ),
  ...[from, to]
    .filter((azimuth) => azimuth % Math.PI)
    .map((azimuth) =>
      createTube(
        (t) => getCabinPoint(azimuth, lerp(WINDOW_BOTTOM, WINDOW_TOP, t)),
        0.009,
        6,
        [1, 0, 0],
      ),
    ),
]);

function createWheel(axle) {
  const transformPoint = ([x, y, z]) => [0.705 + y, WHEEL_RADIUS - x, axle + z];
  const revolveWheelProfile = (points, profileSegments) =>
    revolveProfile(createSpline(points), 40, profileSegments, transformPoint);
  const createSpoke = (angle) =>
    createTube(
      (t) =>
        transformPoint([
          lerp(0.04, 0.225, t) * Math.sin(angle),
          lerp(0.105, 0.085, t),
          lerp(0.04, 0.225, t) * Math.cos(angle),
        ]),
      (t) => lerp(0.02, 0.013, t),
      1,
      [1, 0, 0],
    );
  return {
    tyre: [
      revolveWheelProfile(
        [
          [0.22, -0.09],
          [0.3, -0.11],
          [0.333, -0.07],
          [0.333, 0.07],
          [0.3, 0.112],
          [0.25, 0.112],
          [0.225, 0.09],
        ],
        14,
      ),
    ],
    dark: [
      revolveWheelProfile(
        [
          [0.23, 0.04],
          [0, 0.04],
        ],
        1,
      ),
    ],
    chrome: [
      revolveWheelProfile(
        [
          [0.238, 0.095],
          [0.23, 0.112],
          [0.214, 0.1],
          [0.205, 0.04],
        ],
        6,
      ),
      revolveWheelProfile(
        [
          [0.07, 0.07],
          [0.062, 0.115],
          [0.03, 0.13],
          [0, 0.133],
        ],
        5,
      ),
      ...createRange(10, 0, TAU).slice(1).map(createSpoke),
    ],
  };
}

const wheels = ['front', 'rear'].flatMap((axleName, i) =>
  Object.entries(createWheel(AXLES[i])).flatMap(([material, grids]) => [
    [`wheel-${axleName}-left`, material, ...grids],
    [`wheel-${axleName}-right`, material, ...grids.map(mirrorGrid)],
  ]),
);

/** Revolves `points` about the headlamp axis, which is sheared to follow the fender. */
const revolveLampProfile = (points, profileSegments) =>
  revolveProfile(createSpline(points), 28, profileSegments, ([x, y, z]) => [
    0.5 - x,
    0.655 + z - y * 0.03,
    1.89 + y - z * 0.25,
  ]);
const createBumper = (zSign) =>
  createTube(
    (t) => {
      const [x, , z] = getBodyPoint(zSign * (Math.PI / 2 - 0.58 * Math.abs(t) ** 3.3), Math.PI / 2);
      return [x * 1.01 * Math.sign(t), 0.37, z + zSign * 0.025];
    },
    (t) => 0.036 * Math.abs(1 - t ** 24) ** 0.5,
    36,
    [0, 1, 0],
    10,
  );
const createLicensePlate = (zSign, y, z) =>
  sampleSurface(
    (u, v) => [zSign * (u - 0.5) * 0.44, y + v * 0.11, zSign * z],
    createRange(1),
    createRange(1),
  );

const PARTS = [
  [
    'body',
    'paint',
    ...addMirroredGrids(
      bodyShell,
      ...archLips,
      revolveLampProfile(
        [
          [0.02, -0.5],
          [0.105, -0.25],
          [0.118, -0.08],
          [0.115, 0.02],
        ],
        8,
      ),
    ),
  ],
  [
    'body',
    'dark',
    ...addMirroredGrids(doorSeam, hoodSeam),
    createSuperellipsoid([0, 0.4, 0.05], [0.57, 0.23, 1.62], 0.3),
  ],
  [
    'roof',
    'paint',
    ...addMirroredGrids(
      sampleSurface(getCabinPoint, cabinAzimuths, createRange(8, WINDOW_TOP, 1)),
      sampleSurface(getCabinPoint, cabinAzimuths, createRange(3, 0, WINDOW_BOTTOM)),
      ...PILLARS.map(createCabinPanel),
    ),
  ],
  ['roof', 'chrome', ...addMirroredGrids(...windowTrim)],
  ['windows', 'glass', ...addMirroredGrids(...WINDOWS.map(createCabinPanel))],
  [
    'interior',
    'dark',
    ...addMirroredGrids(
      sampleSurface(
        (azimuth, t) =>
          getCabinPoint(azimuth, WINDOW_BOTTOM - 0.01).map((value, i) =>
            i === 1 ? value : value * (1 - t),
          ),
        createRange(24, 0, Math.PI),
        createRange(1),
      ),
    ),
    createTube(
      (t) => [
        0.3 + 0.14 * Math.cos(t * TAU),
        0.92 + 0.13 * Math.sin(t * TAU),
        0.3 + 0.05 * Math.sin(t * TAU),
      ],
      0.012,
      24,
      [0, 0, 1],
    ),
  ],
  [
    'interior',
    'leather',
    ...addMirroredGrids(
      createSuperellipsoid([0.29, 0.86, -0.36], [0.2, 0.2, 0.07], 0.6),
      createSuperellipsoid([0.29, 1.1, -0.39], [0.1, 0.06, 0.04], 0.7),
    ),
  ],
  [
    'lamps',
    'headlamp',
    ...addMirroredGrids(
      revolveLampProfile(
        [
          [0.1, 0.025],
          [0.075, 0.05],
          [0.04, 0.062],
          [0, 0.065],
        ],
        5,
      ),
    ),
  ],
  [
    'lamps',
    'chrome',
    ...addMirroredGrids(
      revolveLampProfile(
        [
          [0.117, 0.01],
          [0.119, 0.03],
          [0.108, 0.04],
          [0.097, 0.025],
        ],
        5,
      ),
    ),
  ],
  [
    'lamps',
    'indicator',
    ...addMirroredGrids(createSuperellipsoid([0.46, 0.455, 2.025], [0.075, 0.024, 0.04], 0.7)),
  ],
  [
    'lamps',
    'tail-lamp',
    ...addMirroredGrids(createSuperellipsoid([0.45, 0.53, -2.015], [0.13, 0.034, 0.06], 0.6)),
  ],
  [
    'trim',
    'chrome',
    ...addMirroredGrids(
      createBumper(1),
      createBumper(-1),
      createSuperellipsoid([0.73, 0.925, 0.42], [0.06, 0.04, 0.028]),
      createTube((t) => [lerp(0.66, 0.72, t), lerp(0.8, 0.91, t), 0.42], 0.01, 1, [0, 0, 1]),
      createSuperellipsoid([0.79, 0.69, -0.38], [0.018, 0.012, 0.075], 0.7),
    ),
  ],
  ['trim', 'plate', createLicensePlate(1, 0.305, 2.146), createLicensePlate(-1, 0.43, 2.09)],
  ...wheels,
];

const PLATE_SEGMENTS = [
  [
    [0, 0],
    [0, 2],
    [1.2, 2],
  ],
  [
    [1.9, 0],
    [1.9, 2],
  ],
  [
    [2.5, 0],
    [3.9, 0],
    [3.2, 0],
    [3.2, 2],
  ],
  [
    [5.5, 0],
    [6.2, 0],
    [6.5, 0.3],
    [6.5, 1.7],
    [6.2, 2],
    [5.5, 2],
    [5.2, 1.7],
    [5.2, 0.3],
    [5.5, 0],
  ],
  [
    [7.2, 1],
    [8.1, 1],
    [8.4, 0.75],
    [8.4, 0.25],
    [8.1, 0],
    [7.2, 0],
    [7.2, 2],
    [8.2, 2],
    [8.5, 1.7],
    [8.5, 1.3],
    [8.1, 1],
  ],
  [
    [10.2, 0],
    [10.2, 1.7],
    [9.9, 2],
    [9.4, 2],
    [9.1, 1.7],
  ],
  [
    [-1, -0.55],
    [11.2, -0.55],
    [11.2, 2.55],
    [-1, 2.55],
    [-1, -0.55],
  ],
].flatMap((polyline) => polyline.slice(1).map((to, i) => [polyline[i], to]));

function computeSegmentDistance(x, y, [[ax, ay], [bx, by]]) {
  const t = Math.min(
    Math.max(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0),
    1,
  );
  return Math.hypot(x - lerp(ax, bx, t), y - lerp(ay, by, t));
}

export function saveCar() {
  savePattern(
    'car-plate.png',
    512,
    128,
    [244, 241, 230],
    [28, 30, 36],
    (x, y) =>
      6 -
      41 *
        Math.min(
          ...PLATE_SEGMENTS.map((segment) =>
            computeSegmentDistance((x - 47) / 41, (y - 23) / 41, segment),
          ),
        ),
  );
  saveModel('car', PARTS, {
    paint: 'Kd 0.78 0.09 0.1, Ks 0.9 0.9 0.9, Ns 260, Pr 0.38, Pm 0.35, Pc 1, Pcr 0.04',
    glass: 'Kd 0.08 0.12 0.15, Ks 1 1 1, Ns 400, Pr 0.03, d 0.72',
    chrome: 'Kd 0.86 0.87 0.89, Ks 1 1 1, Ns 200, Pr 0.12, Pm 1',
    tyre: 'Kd 0.12 0.12 0.13, Ks 0.25 0.25 0.25, Ns 20, Pr 0.7',
    dark: 'Kd 0.06 0.06 0.07',
    leather: 'Kd 0.76 0.55 0.34, Ks 0.3 0.3 0.3, Ns 20',
    headlamp: 'Kd 0.6 0.62 0.62, Ke 0.6 0.58 0.5, Ks 1 1 1, Ns 200, Pr 0.1',
    indicator: 'Kd 0.9 0.5 0.05, Ke 0.5 0.25 0, Ks 1 1 1, Ns 200',
    'tail-lamp': 'Kd 0.4 0.02 0.02, Ke 0.55 0.03 0.02, Ks 1 1 1, Ns 200',
    plate: 'map_Kd car-plate.png',
  });
}
