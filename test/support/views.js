// Attribute presets for which the expected pixels can be computed analytically.

export const FRONT_VIEW = 'up="y" camera-orbit="0deg 90deg auto"';

/** White ambient light only, so that each surface renders its base color. */
export const AMBIENT_ONLY = 'ambient-color="#fff" light-position="0 0 5" light-intensity="0"';

/** An orthographic view from +z, at 50 px per file unit in a 200 px element. */
export const ORTHO_VIEW =
  'up="y" projection="orthographic" field-of-view="90deg" camera-orbit="0deg 90deg 2" camera-target="0 0 0"';

/** ORTHO_VIEW from -z, which mirrors x. */
export const REAR_ORTHO_VIEW = ORTHO_VIEW.replace('0deg 90deg', '180deg 90deg');

/** ORTHO_VIEW with up="z", which puts the ground plane behind the model. */
export const TOP_VIEW =
  'up="z" projection="orthographic" field-of-view="90deg" camera-orbit="0deg 0deg 2" camera-target="0 0 0"';

/** Converts file coordinates to pixel coordinates in ORTHO_VIEW or TOP_VIEW. */
export const projectToPixel = (x, y) => [100 + 50 * x, 100 - 50 * y];
