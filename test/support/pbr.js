// Scenes and reference formulas for physically based shading.
import { waitForOrbit } from './camera.js';
import { decodeSrgb, encodeSrgb } from './colors.js';
import { startLoad } from './dom.js';
import { createRectangleObj } from './models.js';
import { serveUniformPanorama } from './panoramas.js';
import { readSnapshotPixels } from './pixels.js';
import { ORTHO_VIEW } from './views.js';

/** A converged frame costs by the pixel. In ORTHO_VIEW, this is 25 px per file unit. */
const ELEMENT_SIZE = 100;

/** ORTHO_VIEW without tone mapping or self-shadowing. */
export const LINEAR_VIEW = `${ORTHO_VIEW} shading="pbr" tone-mapping="none" occlusion-intensity="0"`;

/** One white directional light along +z, with an irradiance of π, and no ambient light. */
export const HEADLIGHT = 'ambient-color="#000" light-type="directional" light-position="0 0 1"';

/** With HEADLIGHT, a surface that faces +z renders its base color times 1 - metallic. */
export const DIFFUSE_ONLY = 'specular-color="#000"';

/** Like `startLoad`, with a 100 px element. `files` is OBJ text or a file map. */
export async function startSmallLoad(files, attributes, children) {
  const fileMap = typeof files === 'string' ? { 'model.obj': files } : files;
  const { element } = await startLoad(fileMap, attributes, children);
  element.style.width = element.style.height = `${ELEMENT_SIZE}px`;
  return element;
}

export async function loadSmallModel(files, attributes, children) {
  const element = await startSmallLoad(files, attributes, children);
  await element.ready;
  return element;
}

/** Sets the angles of `camera-orbit`, in degrees, and waits for the camera to ease to them. */
export async function moveCamera(element, theta, phi, radius = 'auto') {
  element.setAttribute('camera-orbit', `${theta}deg ${phi}deg ${radius}`);
  await waitForOrbit(element, [theta, phi]);
}

/** Returns the RGBA at the file coordinates (x, y) of a small element in ORTHO_VIEW or TOP_VIEW. */
export const getPixelAt = (pixels, x = 0, y = 0) =>
  pixels.getPixel(ELEMENT_SIZE * (0.5 + x / 4), ELEMENT_SIZE * (0.5 - y / 4));

/** Like `getPixelAt`, for the converged frame. */
export const readPixelAt = async (element, x, y) =>
  getPixelAt(await readSnapshotPixels(element), x, y);

export const encodeColor = (linear) => [...linear.map(encodeSrgb), 255];

/**
 * Returns π × BRDF × N·L of the specular term in glTF 2.0, appendix B, for a reflectance of 4%. The
 * eye is on the normal, and the light is `lightAngle` radians from it.
 */
export function computeHighlight(roughness, lightAngle = 0) {
  const alphaSquared = roughness ** 4;
  const [nl, nh] = [Math.cos(lightAngle), Math.cos(lightAngle / 2)];
  const distribution = alphaSquared / (Math.PI * (nh ** 2 * (alphaSquared - 1) + 1) ** 2);
  const visibility = 1 / (2 * (nl + Math.sqrt(alphaSquared + (1 - alphaSquared) * nl ** 2)));
  return Math.PI * (0.04 + 0.96 * (1 - nh) ** 5) * distribution * visibility * nl;
}

/** Returns OBJ text for a 2 × 2 plate at z = 0 that faces +z, with a 1 × 1 well of `depth`. */
export function createWellObj(depth) {
  const corners = ['-0.5 -0.5', '0.5 -0.5', '0.5 0.5', '-0.5 0.5'];
  const walls = corners.map((start, i) => {
    const end = corners[(i + 1) % 4];
    return `v ${start} 0\nv ${end} 0\nv ${end} ${-depth}\nv ${start} ${-depth}\nf -4 -3 -2 -1\n`;
  });
  return [
    createRectangleObj(-0.5, -0.5, 0.5, 0.5, -depth),
    ...walls,
    createRectangleObj(-1, -1, 1, -0.5),
    createRectangleObj(-1, 0.5, 1, 1),
    createRectangleObj(-1, -0.5, -0.5, 0.5),
    createRectangleObj(0.5, -0.5, 1, 0.5),
  ].join('');
}

/**
 * Returns the form factor from a point at `x` to the parallel rectangle [left, right] × [-0.5, 0.5]
 * at `distance`.
 */
export function computeFormFactor(distance, x = 0, left = -0.5, right = 0.5) {
  const computeTerm = (a, b) => {
    const length = Math.hypot(a, distance);
    return (a / length) * Math.atan(b / length);
  };
  const computeStrip = (width) => (computeTerm(width, 0.5) + computeTerm(0.5, width)) / Math.PI;
  return computeStrip(right - x) - computeStrip(left - x);
}

/**
 * Resolves to the attributes of a Lambert surface under uniform light. Its albedo is 3%, so the
 * bounce adds less than 0.03 to the result of `decodeVisibility`.
 */
export const createDarkFurnaceAttributes = async () =>
  `${await serveUniformPanorama(16)} color="#303030" ${DIFFUSE_ONLY} tone-mapping="none"`;

/** Returns the unblocked fraction of the light of `createDarkFurnaceAttributes` at a pixel. */
export const decodeVisibility = ([red]) => decodeSrgb(red) / (16 * decodeSrgb(0x30));
