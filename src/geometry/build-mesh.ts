import { ModelError } from '../model/errors.ts';
import type { Mesh } from '../model/mesh.ts';
import type { ParseWarnings } from '../model/warnings.ts';
import { buildIndices } from './build-indices.ts';
import { buildVertices } from './build-vertices.ts';
import { mergeCorners } from './merge-corners.ts';
import { computeNormals } from './normals.ts';
import type { RawGeometry } from './raw-geometry.ts';
import { separateTwinFaces } from './twin-faces.ts';
import { validateGeometry } from './validate.ts';

/**
 * Consumes `raw`: each step frees the arrays that no later step reads. Throws a `ModelError` if no
 * element is valid.
 */
export function buildMesh(raw: RawGeometry, warnings: ParseWarnings): Mesh {
  // The last faces may have no color.
  if (raw.cornerColors.length) raw.cornerColors.reserve(raw.cornerPositions.length);
  if (raw.needsValidation) validateGeometry(raw, warnings);
  if (!raw.cornerPositions.length)
    throw createEmptyError(warnings.fileName, warnings.toArray()[0]?.message);
  const normalSums = raw.needsNormals ? computeNormals(raw) : new Float64Array(0);
  // A file's normals, flat shading and creases all add corner normals.
  separateTwinFaces(raw, raw.needsNormals && !raw.cornerNormals.length);
  const vertices = buildVertices(raw, mergeCorners(raw), normalSums);
  warnAboutStrayVertices(vertices, warnings);
  return { ...vertices, ...buildIndices(raw, vertices.attributes.position) };
}

export const createEmptyError = (
  fileName: string,
  cause = 'Check that something was selected when it was exported.',
): ModelError => new ModelError('empty', `${fileName} has no geometry to show. ${cause}`);

export function warnAboutStrayVertices(
  { bounds, framingBounds }: Pick<Mesh, 'bounds' | 'framingBounds'>,
  warnings: ParseWarnings,
): void {
  const text =
    'a few vertices lie far from the rest, and are left out of the framing. Delete them.';
  if (framingBounds !== bounds) warnings.add('stray-geometry', 0, text);
}
