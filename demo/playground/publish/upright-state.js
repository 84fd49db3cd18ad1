import { vec3 } from 'gl-matrix';
import { UP_ROTATIONS } from '../../../src/model/model.ts';
import { parseSection } from '../../../src/scene/section.ts';
import { parseVector } from '../../../src/util/parse-values.ts';
import { mergeChanges } from '../state/state.js';

/** Converts the file-space values of `state` to those of a GLB exported with the up axis `up`. */
export function convertStateToUpright(state, up) {
  const formatRotated = (vector) =>
    vec3.transformMat3([], vector, UP_ROTATIONS[up].flat()).join(' ');
  const rotatePoint = (text) => {
    const point = text && parseVector(text);
    return point ? formatRotated(point) : (text ?? null);
  };
  const rotateSection = (text) => {
    const terms = text !== undefined && parseSection(text || 'x');
    if (!terms) return text ?? null;
    const direction = formatRotated(terms.direction);
    return `${direction} ${terms.position}${terms.isPercentage ? '%' : ''}`;
  };
  const { attributes, hotspots } = state;
  return {
    ...state,
    attributes: mergeChanges(attributes, {
      up: null,
      'camera-target': rotatePoint(attributes['camera-target']),
      section: rotateSection(attributes.section),
      ...(attributes['light-space'] === 'file' && {
        'light-position': rotatePoint(attributes['light-position']),
      }),
    }),
    hotspots: hotspots.map((hotspot) =>
      mergeChanges(hotspot, {
        position: rotatePoint(hotspot.position),
        target: rotatePoint(hotspot.target),
      }),
    ),
  };
}
