// Generates every file in demo/models.
import { saveCar } from './car.js';
import { saveModel, savePattern } from './files.js';
import { saveGearbox } from './gearbox.js';
import {
  createSuperellipsoid,
  evaluateGaussian,
  revolveProfile,
  createSpline,
  createRange,
  sampleSurface,
  TAU,
} from './shapes.js';

const mapVertices = (grid, getOverrides) =>
  grid.map((row) => row.map((vertex) => ({ ...vertex, ...getOverrides(vertex) })));

/** Writes a single-sided surface of revolution, whose interior consists of back faces. */
function saveVessel() {
  const getProfile = createSpline([
    [0, 0],
    [0.3, 0],
    [0.32, 0.06],
    [0.52, 0.32],
    [0.64, 0.66],
    [0.56, 0.96],
    [0.38, 1.14],
    [0.38, 1.3],
    [0.54, 1.46],
  ]);
  savePattern('vessel.png', 1024, 512, [243, 241, 234], [30, 62, 140], (x, y) => {
    const wave = Math.sin((x / 1024) * TAU * 8);
    const bands = [
      [8, 8],
      [30, 2],
      [150, 2],
      [162, 5],
      [340, 5],
      [352, 2],
      [410, 22],
    ].map(([bandY, width]) => width - Math.abs(y - bandY));
    const vines = [1, -1].map(
      (side) =>
        3 - Math.abs(y - 250 - side * 48 * wave) / Math.hypot(1, 2.36 * Math.sqrt(1 - wave * wave)),
    );
    const buds = 15 - Math.hypot((x % 64) - 32, (y - 250) * 0.62);
    const dots = 7 - Math.hypot((x % 32) - 16, y - 90);
    return Math.max(...bands, ...vines, buds, dots);
  });
  saveModel('vessel', [['vessel', 'porcelain', revolveProfile(getProfile, 28, 24)]], {
    porcelain: 'map_Kd vessel.png, Ks 0.7 0.7 0.7, Ns 140, Pr 0.08',
  });
}

/** Writes a low-relief rosette on a disc, to demonstrate light at grazing angles. */
function saveRelief() {
  const computeHeight = (radius, angle) => {
    const computePetalHeight = (count, from, to, phase) => {
      const radialOffset = ((radius - from) / (to - from)) * 2 - 1;
      const angularOffset = Math.sin((angle * count) / 2 + phase);
      return (
        Math.max(1 - radialOffset * radialOffset - angularOffset * angularOffset * 0.9, 0) ** 0.8 *
        (1 - 0.35 * evaluateGaussian(angularOffset, 0, 0.16))
      );
    };
    const beads = evaluateGaussian(radius, 0.81, 0.03) * Math.abs(Math.cos(angle * 18));
    const rosette = Math.max(
      computePetalHeight(12, 0.3, 0.73, 0),
      1.3 * computePetalHeight(12, 0.1, 0.45, Math.PI / 2),
      1.5 * evaluateGaussian(radius, 0, 0.11),
    );
    return (
      0.028 * (rosette + beads + 1.3 * evaluateGaussian(radius, 0.92, 0.035)) -
      0.1 * Math.max((radius - 0.96) / 0.04, 0) ** 2
    );
  };
  const face = sampleSurface(
    (radius, angle) => [
      radius * Math.cos(angle),
      radius * Math.sin(angle),
      computeHeight(radius, angle),
    ],
    createRange(100),
    createRange(288, 0, TAU),
  );
  saveModel('relief', [['relief', 'stone', mapVertices(face, () => ({ normal: undefined }))]], {
    stone: 'Kd 0.82 0.74 0.62, Ks 0.2 0.2 0.2, Ns 20',
  });
}

function saveLessonModels() {
  const getTorusProfile = (v) => [0.62 + 0.24 * Math.cos(v * TAU), 0.24 * Math.sin(v * TAU)];
  const torus = revolveProfile(getTorusProfile, 48, 20, ([x, y, z]) => [
    x - 1.7,
    0.6 * y - 0.8 * z,
    0.8 * y + 0.6 * z,
  ]);
  const computeHueColor = ({ uv: [u] }) => ({
    color: [0, 1, 2].map((channel) => 0.55 + 0.45 * Math.cos((u - channel / 3) * TAU)),
  });
  const createGlossyMaterial = (color) => `Kd ${color}, Ks 0.8 0.8 0.8, Ns 40`;
  saveModel(
    'orbit',
    [
      ['torus', 'hues', mapVertices(torus, computeHueColor)],
      ['sphere', 'white', createSuperellipsoid([1.9, 0, 0], [0.66, 0.66, 0.66], 1, 40)],
    ],
    { hues: createGlossyMaterial('1 1 1'), white: createGlossyMaterial('0.85 0.87 0.9') },
  );
  saveModel('sphere', [['sphere', 'blue', createSuperellipsoid([0, 0, 0], [1, 1, 1], 1, 64)]], {
    blue: createGlossyMaterial('0.2 0.42 0.85'),
  });

  const cubeFaces = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) =>
      sampleSurface(
        (u, v) => [0, 1, 2].map((i) => [sign, u * sign, v][(i - axis + 3) % 3]),
        [-1, 1],
        [-1, 1],
      ),
    ),
  );
  saveModel('cube', [['cube', 'red', ...cubeFaces]], {
    red: createGlossyMaterial('0.85 0.12 0.1'),
  });
}

saveCar();
saveGearbox();
saveVessel();
saveRelief();
saveLessonModels();
