import type { Mesh } from '../model/mesh.ts';
import { runTimeSliced } from '../util/time-slicing.ts';
import { writeNormalized, writePolygonNormal } from './normal-math.ts';
import { weldVertices } from './weld.ts';

/** A face this close to opposite the sum at a position has reversed winding. */
const REVERSED_COS = -0.75;

/** Returns vertex normals that average all the faces at each position. */
export async function computeSmoothNormals(mesh: Mesh): Promise<Float32Array<ArrayBuffer>> {
  const { indices } = mesh;
  const positions = mesh.attributes.position;
  const remap = await weldVertices(positions);
  const sums = new Float64Array(positions.length);
  // Negative for a vertex whose faces are reversed relative to the sum at its position.
  const windings = new Float32Array(mesh.vertexCount);
  const normal = new Float64Array(3);
  await runTimeSliced(mesh.triangleCount, (startTriangle, endTriangle) => {
    for (let start = startTriangle * 3; start < endTriangle * 3; start += 3) {
      writePolygonNormal(normal, positions, indices, start, start + 3);
      const length = Math.hypot(normal[0], normal[1], normal[2]);
      if (!length) continue;
      for (let corner = start; corner < start + 3; corner++) {
        // Weighting by angle makes the result independent of the triangulation.
        const angle = Math.atan2(length, dotEdges(positions, indices, start, corner));
        const offset = remap[indices[corner]] * 3;
        const [x, y, z] = [sums[offset], sums[offset + 1], sums[offset + 2]];
        const dot = (x * normal[0] + y * normal[1] + z * normal[2]) / length;
        const weight = dot < REVERSED_COS * Math.sqrt(x * x + y * y + z * z) ? -angle : angle;
        windings[indices[corner]] += weight;
        for (let axis = 0; axis < 3; axis++)
          sums[offset + axis] += (normal[axis] * weight) / length;
      }
    }
  });
  const normals = mesh.attributes.normal.slice();
  await runTimeSliced(mesh.vertexCount, (start, end) => {
    for (let vertex = start; vertex < end; vertex++) {
      const sign = windings[vertex] < 0 ? -1 : 1;
      for (let axis = 0; axis < 3; axis++) normal[axis] = sums[remap[vertex] * 3 + axis] * sign;
      writeNormalized(normals, vertex * 3, normal, 0);
    }
  });
  return normals;
}

/** Returns the dot product of the two edges that leave `corner` of the triangle at `start`. */
function dotEdges(
  positions: Float32Array,
  indices: Uint32Array,
  start: number,
  corner: number,
): number {
  const current = indices[corner] * 3;
  const next = indices[start + ((corner + 1) % 3)] * 3;
  const previous = indices[start + ((corner + 2) % 3)] * 3;
  let dot = 0;
  for (let axis = 0; axis < 3; axis++) {
    dot +=
      (positions[next + axis] - positions[current + axis]) *
      (positions[previous + axis] - positions[current + axis]);
  }
  return dot;
}
