import { buildMesh } from '../../geometry/build-mesh.ts';
import { buildPreviewMesh } from '../../geometry/preview-mesh.ts';
import { RawGeometry } from '../../geometry/raw-geometry.ts';
import { DEFAULT_MATERIAL } from '../../model/material.ts';
import { ParseWarnings } from '../../model/warnings.ts';
import { decodeHeader } from '../format-detection.ts';
import type { ModelFormat } from '../format.ts';
import { checkElementCount } from '../limit-checks.ts';
import { BinaryStlReader, isBinaryStl } from './binary-reader.ts';
import { TextStlReader } from './text-reader.ts';

export const stlFormat: ModelFormat<undefined> = {
  name: 'stl',
  pathPattern: /\.stl$/i,
  matchesHeader: (header) =>
    isBinaryStl(header) || /^\s*(solid|facet\s)/i.test(decodeHeader(header)),

  async readGeometry({ fileName, size, header, chunks, offerPreview }) {
    const raw = new RawGeometry();
    raw.needsValidation = false;
    const warnings = new ParseWarnings(fileName);
    const reader = new (isBinaryStl(header) ? BinaryStlReader : TextStlReader)(raw, warnings, size);
    for await (const chunk of chunks) {
      reader.push(chunk);
      checkElementCount(fileName, raw.positionCount, raw.cornerPositions.length / 3);
      offerPreview?.(() => buildPreviewMesh(raw));
    }
    const hierarchy = reader.finish();
    // CAD and 3D printing, where STL comes from, have z up.
    const geometry = { ...hierarchy, mesh: buildMesh(raw, warnings), up: 'z' as const };
    return { geometry, materialData: undefined, warnings: warnings.toArray() };
  },

  readMaterials: async () => ({ materials: [DEFAULT_MATERIAL], warnings: [] }),
};
