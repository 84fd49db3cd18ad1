/** Writes the normalized `source` vector to `target`. Writes nothing for a zero vector. */
export function writeNormalized(
  target: Float32Array,
  targetOffset: number,
  source: Float64Array,
  sourceOffset: number,
): void {
  const x = source[sourceOffset];
  const y = source[sourceOffset + 1];
  const z = source[sourceOffset + 2];
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  if (scale > 0 && scale < Infinity) {
    target[targetOffset] = x * scale;
    target[targetOffset + 1] = y * scale;
    target[targetOffset + 2] = z * scale;
  }
}

/**
 * Writes the normal of the polygon with the corners `start` to `end`. Its length is twice the
 * area. The polygon may be concave or non-planar.
 */
export function writePolygonNormal(
  target: Float64Array,
  positions: Float64Array | Float32Array,
  corners: Int32Array | Uint32Array,
  start: number,
  end: number,
): void {
  const first = corners[start] * 3;
  const second = corners[start + 1] * 3;
  const x0 = positions[first];
  const y0 = positions[first + 1];
  const z0 = positions[first + 2];
  let ax = positions[second] - x0;
  let ay = positions[second + 1] - y0;
  let az = positions[second + 2] - z0;
  let x = 0;
  let y = 0;
  let z = 0;
  for (let corner = start + 2; corner < end; corner++) {
    const offset = corners[corner] * 3;
    const bx = positions[offset] - x0;
    const by = positions[offset + 1] - y0;
    const bz = positions[offset + 2] - z0;
    x += ay * bz - az * by;
    y += az * bx - ax * bz;
    z += ax * by - ay * bx;
    ax = bx;
    ay = by;
    az = bz;
  }
  target[0] = x;
  target[1] = y;
  target[2] = z;
}
