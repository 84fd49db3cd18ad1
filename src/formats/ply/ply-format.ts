import { buildPreviewMesh } from '../../geometry/preview-mesh.ts';
import { detectUpAxis } from '../../geometry/up-axis.ts';
import { getBaseName } from '../../io/paths.ts';
import { DEFAULT_MATERIAL, type Material } from '../../model/material.ts';
import { FLAT_HIERARCHY } from '../../model/model.ts';
import { createColorTexture } from '../../model/texture.ts';
import { decodeHeader } from '../format-detection.ts';
import type { ModelFormat } from '../format.ts';
import { findSoleImage, ImageLoader } from '../image-loader.ts';
import { PlyParser } from './ply-parser.ts';

export const plyFormat: ModelFormat<{ texturePaths: string[]; hasUvs: boolean }> = {
  name: 'ply',
  pathPattern: /\.ply$/i,
  matchesHeader: (header) => /^\s*ply[ \t]*[\r\n]/i.test(decodeHeader(header)),

  async readGeometry({ fileName, size, chunks, offerPreview }) {
    const parser = new PlyParser(fileName, size);
    for await (const chunk of chunks) {
      parser.push(chunk);
      offerPreview?.(() => buildPreviewMesh(parser.raw));
    }
    const { mesh, texturePaths, warnings } = parser.finish();
    return {
      geometry: { ...FLAT_HIERARCHY, mesh, up: detectUpAxis(mesh) },
      materialData: { texturePaths, hasUvs: !!mesh.attributes.uv },
      warnings,
    };
  },

  async readMaterials({ texturePaths, hasUvs }, input) {
    const paths = texturePaths.length ? texturePaths : [findSoleImage(input.localPaths) ?? ''];
    const images = new ImageLoader(input, paths);
    const loadMaterial = async (path: string): Promise<Material> => {
      const image = hasUvs && path ? await images.load(path, undefined, input.fileName) : undefined;
      return {
        ...DEFAULT_MATERIAL,
        name: getBaseName(path)
          .replace(/\.\w+$/, '')
          .toWellFormed(),
        textures: image ? { baseColor: createColorTexture(image) } : {},
      };
    };
    return { materials: await Promise.all(paths.map(loadMaterial)), warnings: images.warnings };
  },
};
