// A planetary gearbox in millimetres, with its axis along x. Every part is a closed solid.
import { saveModel } from './files.js';
import { createRange, createSuperellipsoid, TAU } from './shapes.js';

/**
 * Revolves a closed, counterclockwise `profile` of [x, radius] points about an axis parallel to x.
 * A radius may be a function of the angle.
 */
const revolveSolid = (profile, { center = [0, 0], segmentCount = 64 } = {}) =>
  createRange(segmentCount, 0, TAU).map((angle) =>
    [...profile, profile[0]].toReversed().map(([x, radius]) => {
      const length = typeof radius === 'function' ? radius(angle) : radius;
      return {
        position: [x, center[0] + length * Math.sin(angle), center[1] + length * Math.cos(angle)],
      };
    }),
  );

const createRingProfile = (start, end, inner, outer) => [
  [start, inner],
  [end, inner],
  [end, outer],
  [start, outer],
];

/** Gears of module 2, with four segments per tooth. */
const createGearRadius =
  (toothCount, phase = 0) =>
  (angle) =>
    toothCount + ((Math.round((angle / TAU) * toothCount * 4) + phase) % 4 < 2 ? 1.6 : -2);

const listCirclePoints = (count, radius, phase = 0) =>
  createRange(count, phase, phase + TAU)
    .slice(1)
    .map((angle) => [radius * Math.sin(angle), radius * Math.cos(angle)]);

export function saveGearbox() {
  const planetCenters = listCirclePoints(3, 24, TAU / 4);
  const housingProfile = [
    [-32, 20],
    [-14, 20],
    [-14, 42],
    [16, 42],
    [16, 58],
    [9, 58],
    [9, 48],
    [-18, 48],
    [-21, 45],
    [-21, 27],
    [-32, 26],
  ];
  const coverProfile = [
    [16.2, 42],
    [21, 42],
    [21, 9],
    [33, 9],
    [33, 17],
    [26, 19],
    [26, 45],
    [22, 49],
    [22, 57],
    [21, 58],
    [16.2, 58],
  ];
  const outputProfile = [
    [-62, 0],
    [-7, 0],
    [-7, 31],
    [-12, 31],
    [-12, 10],
    [-60, 10],
    [-62, 8],
  ];
  const inputProfile = [
    [-5, 0],
    [58, 0],
    [58, 5],
    [56.5, 6.5],
    [36, 6.5],
    [36, 8.5],
    [10, 8.5],
    [10, 6],
    [-5, 6],
  ];
  saveModel(
    'gearbox',
    [
      ['housing', 'paint', revolveSolid(housingProfile)],
      ['cover', 'aluminium', revolveSolid(coverProfile)],
      [
        'ring-gear',
        'steel',
        revolveSolid(createRingProfile(-5, 9, createGearRadius(36, 2), 41.8), {
          segmentCount: 144,
        }),
      ],
      [
        'input-shaft',
        'steel',
        revolveSolid(inputProfile, { segmentCount: 32 }),
        revolveSolid(createRingProfile(-4, 8, 6, createGearRadius(12)), { segmentCount: 48 }),
      ],
      [
        'output-shaft',
        'steel',
        revolveSolid(outputProfile, { segmentCount: 48 }),
        ...planetCenters.map((center) =>
          revolveSolid(createRingProfile(-8, 9, 0, 3.8), { center, segmentCount: 20 }),
        ),
      ],
      ...planetCenters.map((center, i) => [
        `planet-${i + 1}`,
        'brass',
        revolveSolid(createRingProfile(-4, 8, 4, createGearRadius(12, 2)), {
          center,
          segmentCount: 48,
        }),
      ]),
      [
        'bearing',
        'steel',
        revolveSolid(createRingProfile(-31, -21, 10.1, 12.5), { segmentCount: 40 }),
        revolveSolid(createRingProfile(-31, -21, 17.5, 19.9), { segmentCount: 40 }),
        ...listCirclePoints(12, 15).map((center) =>
          createSuperellipsoid([-26, ...center], [2.6, 2.6, 2.6], 1, 12),
        ),
      ],
      ...listCirclePoints(6, 53, TAU / 4).map((center, i) => [
        `bolt-${i + 1}`,
        'black-oxide',
        revolveSolid(createRingProfile(8, 22, 0, 2), { center, segmentCount: 12 }),
        revolveSolid(createRingProfile(22, 26, 0, 4), { center, segmentCount: 6 }),
      ]),
    ],
    {
      paint: 'Kd 0.13 0.42 0.72, Pr 0.4',
      aluminium: 'Kd 0.86 0.87 0.89, Pr 0.45, Pm 1',
      steel: 'Kd 0.74 0.75 0.78, Pr 0.32, Pm 1',
      brass: 'Kd 0.94 0.78 0.42, Pr 0.35, Pm 1',
      'black-oxide': 'Kd 0.25 0.25 0.27, Pr 0.4, Pm 1',
    },
  );
}
