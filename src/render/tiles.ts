import type { View } from '../scene/camera.ts';
import {
  createOrthographic,
  createTranslation,
  multiplyMatrices,
  type Matrix,
} from '../scene/matrix.ts';
import type { Size } from './gl/types.ts';

/** A rectangle of a frame. Only a frame larger than the GPU's limit has more than one. */
export interface Tile {
  /** In pixels from the top left of the frame. */
  left: number;
  top: number;
  size: Size;
  /** In the NDC of the whole frame. */
  ndcRect: [centerX: number, centerY: number, halfWidth: number, halfHeight: number];
  /** From scene space to the tile's clip space. */
  viewProjection: Matrix;
}

export function splitIntoTiles(view: View, [width, height]: Size, maxTileSize: number): Tile[] {
  const tiles: Tile[] = [];
  for (let top = 0; top < height; top += maxTileSize) {
    for (let left = 0; left < width; left += maxTileSize) {
      const size: Size = [Math.min(maxTileSize, width - left), Math.min(maxTileSize, height - top)];
      const [x, y] = [(2 * left + size[0]) / width - 1, 1 - (2 * top + size[1]) / height];
      const [halfWidth, halfHeight] = [size[0] / width, size[1] / height];
      const viewProjection = multiplyMatrices(
        createOrthographic(halfWidth, halfHeight, 1, -1),
        createTranslation([-x, -y, 0]),
        view.viewProjection,
      );
      tiles.push({ left, top, size, ndcRect: [x, y, halfWidth, halfHeight], viewProjection });
    }
  }
  return tiles;
}
