import { writeFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';

const HEADER = '# Written by demo/generate/index.js';
const writeModelFile = (name, data) =>
  writeFileSync(new URL(`../models/${name}`, import.meta.url), data);
const formatNumbers = (values, digits) => values.map((value) => +value.toFixed(digits)).join(' ');

/**
 * Writes `name`.obj and `name`.mtl.
 *
 * @param parts An array of `[group, material, ...grids]`.
 * @param materials Maps each material name to its comma-separated MTL statements.
 */
export function saveModel(name, parts, materials) {
  const indexMaps = { v: new Map(), vt: new Map(), vn: new Map() };
  const getOrInsertIndex = (keyword, text) =>
    indexMaps[keyword].getOrInsert(text, indexMaps[keyword].size + 1);
  const faces = parts.flatMap(([group, material, ...grids]) => {
    const hasTexture = materials[material].includes('map_');
    const formatCorner = ({ position, normal, uv, color = [] }) => {
      const indices = [
        getOrInsertIndex('v', formatNumbers([...position, ...color], 4)),
        hasTexture ? getOrInsertIndex('vt', formatNumbers(uv, 4)) : '',
      ];
      return (normal ? [...indices, getOrInsertIndex('vn', formatNumbers(normal, 3))] : indices)
        .join('/')
        .replace(/\/$/, '');
    };
    const quads = grids.flatMap((grid) => {
      const corners = grid.map((row) => row.map(formatCorner));
      return corners
        .slice(1)
        .flatMap((nextRow, i) =>
          nextRow
            .slice(1)
            .map((_, j) => [corners[i][j], nextRow[j], nextRow[j + 1], corners[i][j + 1]]),
        );
    });
    // Remove the duplicate vertex of each degenerate quad at a pole.
    const polygons = quads.map((quad) =>
      quad.filter((text, i) => parseInt(text) !== parseInt(quad[(i + 1) % 4])),
    );
    return [
      `g ${group}`,
      `usemtl ${material}`,
      ...polygons.filter(({ length }) => length > 2).map((polygon) => `f ${polygon.join(' ')}`),
    ];
  });
  const vertices = Object.entries(indexMaps).flatMap(([keyword, indexMap]) =>
    [...indexMap.keys()].map((text) => `${keyword} ${text}`),
  );
  writeModelFile(
    `${name}.obj`,
    [HEADER, `mtllib ${name}.mtl`, ...vertices, ...faces, ''].join('\n'),
  );
  const mtlEntries = Object.entries(materials).map(
    ([material, text]) => `\nnewmtl ${material}\n${text.replaceAll(', ', '\n')}`,
  );
  writeModelFile(`${name}.mtl`, [HEADER, ...mtlEntries, ''].join('\n'));
}

/** Encodes an 8-bit RGB PNG. `getColor(x, y)` returns the [r, g, b] bytes of a pixel. */
export function encodePng(width, height, getColor) {
  const rows = Buffer.alloc((width * 3 + 1) * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows.set(getColor(x, y), y * (width * 3 + 1) + 1 + x * 3);
  }
  const encodeUint32 = (value) => Buffer.from([24, 16, 8, 0].map((shift) => value >>> shift));
  const encodeChunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([encodeUint32(data.length), body, encodeUint32(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    encodeChunk(
      'IHDR',
      Buffer.concat([encodeUint32(width), encodeUint32(height), Buffer.from([8, 2, 0, 0, 0])]),
    ),
    encodeChunk('IDAT', deflateSync(rows)),
    encodeChunk('IEND', Buffer.alloc(0)),
  ]);
}

/**
 * Writes an antialiased two-color PNG. `getSignedDistance(x, y)` is in pixels, and is positive
 * inside the `foreground` region.
 */
export function savePattern(name, width, height, background, foreground, getSignedDistance) {
  const getColor = (x, y) => {
    const coverage = Math.min(Math.max(getSignedDistance(x, y) + 0.5, 0), 1);
    return background.map((value, i) => value + (foreground[i] - value) * coverage);
  };
  writeModelFile(name, encodePng(width, height, getColor));
}
