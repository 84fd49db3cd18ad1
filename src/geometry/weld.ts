import { runTimeSliced } from '../util/time-slicing.ts';

/** Returns, for each vertex, the index of the first vertex that has the same position. */
export async function weldVertices(positions: Float32Array): Promise<Uint32Array<ArrayBuffer>> {
  const remap = new Uint32Array(positions.length / 3);
  const bits = new Int32Array(positions.buffer);
  // Open addressing. A slot holds `vertex + 1`, or 0 if it is empty.
  const hashTable = new Uint32Array(remap.length * 2 + 1);
  await runTimeSliced(remap.length, (start, end) => {
    for (let vertex = start, offset = start * 3; vertex < end; vertex++, offset += 3) {
      let hash = 0;
      // Shifting out the sign bit gives 0 and -0 the same hash.
      for (let axis = 0; axis < 3; axis++)
        hash = Math.imul(hash ^ (hash >>> 15) ^ (bits[offset + axis] << 1), 0x9e3779b1);
      for (let slot = (hash >>> 1) % hashTable.length; ; slot = (slot + 1) % hashTable.length) {
        const other = (remap[vertex] = (hashTable[slot] ||= vertex + 1) - 1) * 3;
        if (
          positions[other] === positions[offset] &&
          positions[other + 1] === positions[offset + 1] &&
          positions[other + 2] === positions[offset + 2]
        )
          break;
      }
    }
  });
  return remap;
}
