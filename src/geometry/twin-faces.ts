import { TRIANGLES } from '../model/mesh.ts';
import { getOrCreate } from '../util/cache.ts';
import { allocateZeroed, freeArrays } from './growable-array.ts';
import { BATCH_SIZE, type RawGeometry } from './raw-geometry.ts';

/** Bounds the comparisons for a hash that many different faces share. */
const MAX_PROBE_COUNT = 16;

/**
 * Moves each face that has a twin, at the same positions with the opposite winding, to a submesh
 * whose back faces are culled. Each side then shows one face of the pair.
 *
 * @param isSmooth Whether all the faces at each position index are known to face the same way.
 */
export function separateTwinFaces(raw: RawGeometry, isSmooth: boolean): void {
  const positionHashes = hashPositions(raw);
  const mayHaveTwins = !isSmooth || hasCoincidentPositions(raw, positionHashes);
  const twinStarts = mayHaveTwins && findTwins(raw, findCandidates(raw, positionHashes));
  freeArrays(positionHashes);
  if (!twinStarts) return;
  const { submeshes } = raw;
  const indices = new Map(submeshes.map((submesh, index) => [submesh, index]));
  const culledIndices = new Map<object, number>();
  const runs: [start: number, size: number, submesh: number, smoothing: number][] = [];
  raw.forEachBatch((batchStart, batchEnd, size, submesh, smoothing) => {
    const addCulledSubmesh = (): number => submeshes.push({ ...submesh, isSingleSided: true }) - 1;
    for (let start = batchStart; start < batchEnd; start += size) {
      if (start > batchStart && twinStarts[start] === twinStarts[start - size]) continue;
      const index = twinStarts[start]
        ? getOrCreate(culledIndices, submesh, addCulledSubmesh)
        : indices.get(submesh)!;
      runs.push([start, size, index, smoothing]);
    }
  });
  raw.runs.length = 0;
  for (const [start, size, submesh, smoothing] of runs)
    raw.beginRun(start, size, 0, submesh, smoothing);
}

function hashPositions({ positions: { data, length } }: RawGeometry): Int32Array<ArrayBuffer> {
  const hashes = new Int32Array(length / 3);
  const words = new Int32Array(data.buffer);
  const hashBatch = (start: number, end: number): void => {
    for (let position = start | 0; position < end; position++) {
      let hash = 0;
      for (let offset = position * 3, last = offset + 3; offset < last; offset++) {
        // 0 and -0 differ in their bits.
        const bits = data[offset]
          ? words[offset * 2] ^ Math.imul(words[offset * 2 + 1], 0x85ebca6b)
          : 0;
        hash = Math.imul(hash ^ bits, 0x9e3779b1);
        hash ^= hash >>> 15;
      }
      hashes[position] = hash;
    }
  };
  for (let start = 0; start < hashes.length; start += BATCH_SIZE)
    hashBatch(start, Math.min(start + BATCH_SIZE, hashes.length));
  return hashes;
}

const createFilter = (keyCount: number): Int32Array<ArrayBuffer> =>
  allocateZeroed(Int32Array, 2 ** Math.ceil(Math.log2(keyCount + 1)));

/** Returns the indices of the `hashes` that may occur twice. */
function findRepeats(hashes: Int32Array): number[] {
  // A Bloom filter that fits in the CPU cache rejects most, far faster than a hash table would.
  const seen = createFilter(hashes.length / 4);
  const laterIndices = scanFilter(seen, hashes, true);
  freeArrays(seen);
  const repeated = createFilter(laterIndices.length);
  scanFilter(
    repeated,
    Int32Array.from(laterIndices, (index) => hashes[index]),
    true,
  );
  return scanFilter(repeated, hashes, false);
}

/** Returns the indices of the `hashes` that `filter` may contain. With `inserts`, it adds each in turn. */
function scanFilter(filter: Int32Array, hashes: Int32Array, inserts: boolean): number[] {
  const indices: number[] = [];
  for (let start = 0; start < hashes.length; start += BATCH_SIZE)
    scanBatch(
      filter,
      hashes,
      start,
      Math.min(start + BATCH_SIZE, hashes.length),
      inserts ? -1 : 0,
      indices,
    );
  return indices;
}

function scanBatch(
  filter: Int32Array,
  hashes: Int32Array,
  start: number,
  end: number,
  insertMask: number,
  indices: number[],
): void {
  const mask = filter.length - 1;
  for (let index = start | 0; index < end; index++) {
    const hash = hashes[index];
    // The four bits lie in one word, which costs one cache miss.
    const mixed = Math.imul(hash, 0x85ebca6b);
    const bits =
      (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17)) | (1 << (mixed >>> 12));
    const word = filter[hash & mask];
    if ((word & bits) === bits) indices.push(index);
    filter[hash & mask] = word | (bits & insertMask);
  }
}

function hasCoincidentPositions({ positions: { data } }: RawGeometry, hashes: Int32Array): boolean {
  // Position 0 is a placeholder.
  const repeats = findRepeats(hashes).filter(Boolean);
  const previousByHash = new Map<number, number[]>();
  const isCoincident = (a: number, b: number): boolean =>
    [0, 1, 2].every((axis) => data[a * 3 + axis] === data[b * 3 + axis]);
  return repeats.some((position) => {
    const previous = getOrCreate(previousByHash, hashes[position] >> 1, () => []);
    return (
      previous.some((other) => isCoincident(position, other)) ||
      previous.push(position) > MAX_PROBE_COUNT
    );
  });
}

/** Returns the hash, first corner and size of each face whose set of positions may occur twice. */
function findCandidates(raw: RawGeometry, positionHashes: Int32Array): number[] {
  const corners = raw.cornerPositions.data;
  const faceHashes = new Int32Array(Math.ceil(raw.cornerPositions.length / 3));
  let faceCount = 0;
  raw.forEachBatch((batchStart, batchEnd, size, { primitive }) => {
    if (primitive !== TRIANGLES) return;
    let face = faceCount | 0;
    for (let start = batchStart | 0; start < batchEnd; start += size) {
      let hash = 0;
      for (let corner = start; corner < start + size; corner++)
        hash = (hash + positionHashes[corners[corner]]) | 0;
      faceHashes[face++] = hash;
    }
    faceCount = face;
  });

  const repeats = findRepeats(faceHashes.subarray(0, faceCount));
  const candidates: number[] = [];
  let [firstFace, next] = [0, 0];
  raw.forEachBatch((batchStart, batchEnd, size, { primitive }) => {
    if (primitive !== TRIANGLES) return;
    const endFace = firstFace + (batchEnd - batchStart) / size;
    for (; repeats[next] < endFace; next++)
      candidates.push(
        faceHashes[repeats[next]] >> 1,
        batchStart + (repeats[next] - firstFace) * size,
        size,
      );
    firstFace = endFace;
  });
  freeArrays(faceHashes);
  return candidates;
}

/** Returns 1 at the first corner of each face that has a twin, or undefined if none has. */
function findTwins(raw: RawGeometry, candidates: number[]): Uint8Array | undefined {
  const corners = raw.cornerPositions.data;
  const positions = raw.positions.data;

  /** Whether the corners of face `b`, in `direction`, are a rotation of those of face `a`. */
  const isSameLoop = (a: number, b: number, size: number, direction: number): boolean => {
    const isSamePosition = (cornerA: number, cornerB: number): boolean => {
      const [offsetA, offsetB] = [corners[a + cornerA] * 3, corners[b + (cornerB % size)] * 3];
      return (
        positions[offsetA] === positions[offsetB] &&
        positions[offsetA + 1] === positions[offsetB + 1] &&
        positions[offsetA + 2] === positions[offsetB + 2]
      );
    };
    for (let shift = 0, attempts = 0; shift < size && attempts < MAX_PROBE_COUNT; shift++) {
      let count = 0;
      while (count < size && isSamePosition(count, size + shift + count * direction)) count++;
      if (count === size) return true;
      if (count) attempts++;
    }
    return false;
  };

  // Open addressing. A slot holds 1 + the offset in `candidates` of a loop's first occurrence.
  const slotMask = 2 ** Math.ceil(Math.log2(candidates.length + 1)) - 1;
  const slots = new Int32Array(slotMask + 1);
  const duplicates: [start: number, firstStart: number][] = [];
  let twinStarts: Uint8Array | undefined;
  for (let offset = 0; offset < candidates.length; offset += 3) {
    const hash = candidates[offset];
    const start = candidates[offset + 1];
    const size = candidates[offset + 2];
    for (let probe = 0; probe < MAX_PROBE_COUNT; probe++) {
      const first = (slots[(hash + probe) & slotMask] ||= offset + 1) - 1;
      if (first === offset) break;
      if (candidates[first] !== hash || candidates[first + 2] !== size) continue;
      const firstStart = candidates[first + 1];
      if (isSameLoop(firstStart, start, size, 1)) {
        duplicates.push([start, firstStart]);
        break;
      }
      if (!isSameLoop(firstStart, start, size, -1)) continue;
      twinStarts ??= new Uint8Array(raw.cornerPositions.length);
      twinStarts[start] = twinStarts[firstStart] = 1;
      break;
    }
  }
  if (twinStarts)
    for (const [start, firstStart] of duplicates) twinStarts[start] = twinStarts[firstStart];
  return twinStarts;
}
