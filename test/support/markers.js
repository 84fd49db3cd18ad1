import { ORTHO_VIEW } from './views.js';

/** Returns attributes for a blue model and a red light marker at (0, 0, `z`) in file space. */
export const createMarkerAttributes = (z) =>
  `${ORTHO_VIEW} ambient-color="#fff" color="blue" light-marker light-space="file" light-color="red" light-position="0 0 ${z}"`;
