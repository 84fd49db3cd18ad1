import { TRIANGLES } from '../model/mesh.ts';
import type { Model } from '../model/model.ts';
import { memoize } from '../util/cache.ts';
import { getDrawOpacity, type Draw } from './draw-list.ts';
import { isSameMatrix } from './matrix.ts';

/** Returns the triangle draws with an opacity of 0.5 or more. Adjacent untextured ones are merged. */
export const selectShadowCasters = memoize(
  (model: Model, draws: readonly Draw[], isPbr: boolean): Draw[] => {
    const isTextured = ({ hasUvs, material }: Draw): boolean => {
      const { opacity, baseColor } = model.materials[material].textures;
      return hasUvs && !!(opacity ?? baseColor);
    };
    const casters: Draw[] = [];
    for (const draw of draws) {
      if (draw.primitive !== TRIANGLES || getDrawOpacity(model, draw, isPbr) < 0.5) continue;
      const previous = casters.at(-1);
      const isAdjacent = previous && previous.start + previous.count === draw.start;
      if (
        isAdjacent &&
        !isTextured(previous) &&
        !isTextured(draw) &&
        isSameMatrix(previous.transform, draw.transform)
      )
        previous.count += draw.count;
      else casters.push({ ...draw });
    }
    return casters;
  },
);
