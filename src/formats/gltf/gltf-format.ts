// The part of glTF that every worker has. `reader/` and `writer/` are fetched on demand.
import type { Material } from '../../model/material.ts';
import { memoize } from '../../util/cache.ts';
import { decodeHeader, isBinaryData } from '../format-detection.ts';
import type { ModelFormat } from '../format.ts';
import { ImageLoader } from '../image-loader.ts';
import type { GltfMaterialData, TextureTemplate } from './gltf-types.ts';
import type readGltf from './reader/read-gltf.ts';

export const gltfFormat: ModelFormat<GltfMaterialData> = {
  name: 'gltf',
  pathPattern: /\.(glb|gltf)$/i,
  decoder: 'gltf',
  matchesHeader: (header) =>
    (isBinaryData(header) ? /^glTF/ : /^(glTF|\s*\{)/).test(decodeHeader(header)),

  readGeometry: async (input) => (await input.importDecoder<typeof readGltf>('gltf'))(input),

  async readMaterials({ materials, images }, input) {
    const paths = materials.flatMap(({ textures }) =>
      Object.values(textures).map(({ image }) => images[image].path),
    );
    const loader = new ImageLoader(input, paths);
    const loadMaterial = async (
      template: GltfMaterialData['materials'][number],
    ): Promise<Material> => {
      // Slots that share a texture still do afterwards.
      const loadTexture = memoize(async (texture: TextureTemplate) => {
        const { path, blob } = images[texture.image];
        const image = await loader.load(path, undefined, input.fileName, blob);
        return image && { ...texture, image };
      });
      const entries = await Promise.all(
        Object.entries(template.textures).map(
          async ([slot, texture]) => [slot, await loadTexture(texture)] as const,
        ),
      );
      return {
        ...template,
        textures: Object.fromEntries(entries.filter(([, texture]) => texture)),
      };
    };
    return { materials: await Promise.all(materials.map(loadMaterial)), warnings: loader.warnings };
  },
};
