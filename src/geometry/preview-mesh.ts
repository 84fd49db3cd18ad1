import type { Mesh } from '../model/mesh.ts';
import { ParseWarnings } from '../model/warnings.ts';
import { buildMesh } from './build-mesh.ts';
import { RawGeometry } from './raw-geometry.ts';
import { validateGeometry } from './validate.ts';

const MAX_POINT_COUNT = 30_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Builds a point cloud from a sample of the positions in a partly read `RawGeometry`. */
export function buildPreviewMesh(raw: RawGeometry): Mesh | undefined {
  const { positions, colors, positionCount } = raw;
  const pointCount = Math.min(positionCount, MAX_POINT_COUNT);
  const sample = new RawGeometry();
  const samplePositions = sample.positions.reserve(pointCount * 3 + 3);
  const sampleColors = sample.colors.reserve(pointCount * 4 + 4);
  for (let point = 1; point <= pointCount; point++) {
    // Jitter the stride, which would otherwise alias with the rows of a scan.
    const jitter = (point * GOLDEN_RATIO) % 1;
    const position = 1 + Math.floor(((point - 1 + jitter) * positionCount) / pointCount);
    for (let i = 0; i < 3; i++) samplePositions[point * 3 + i] = positions.data[position * 3 + i];
    if (position * 4 >= colors.length) continue;
    for (let i = 0; i < 4; i++) sampleColors[point * 4 + i] = colors.data[position * 4 + i];
    sample.colors.length = point * 4 + 4;
  }
  sample.positions.length += pointCount * 3;
  sample.addPointCloud(0, 0);
  sample.hasByteColors = raw.hasByteColors;
  const warnings = new ParseWarnings('');
  validateGeometry(sample, warnings);
  return sample.cornerPositions.length ? buildMesh(sample, warnings) : undefined;
}
