import { detectUpAxis } from '../../geometry/up-axis.ts';
import type { UpAxis } from '../../model/model.ts';
import type { ModelFormat } from '../format.ts';
import { prefetchLibrary } from './load-library.ts';
import { loadMaterials, type ObjMaterialData } from './load-materials.ts';
import { ObjParser } from './obj-parser.ts';

export const objFormat: ModelFormat<ObjMaterialData> = {
  name: 'obj',
  pathPattern: /\.obj$/i,

  async readGeometry({ fileName, size, chunks, resolveFile, offerPreview }) {
    const parser = new ObjParser(
      fileName,
      size,
      ({ path }) => void prefetchLibrary(path, resolveFile),
    );
    for await (const chunk of chunks) {
      parser.push(chunk);
      offerPreview?.(() => parser.buildPreview());
    }
    const { mesh, groups, nodes, materials, libraries, inlineLibrary, warnings } = parser.finish();
    // `g` takes a list of names, and `o` one name.
    const listIndices = new Set(nodes.map(({ group }) => group));
    const geometry = {
      mesh,
      groups: groups.map((name, index) => ({
        name,
        aliases: listIndices.has(index) && /\s/.test(name) ? name.split(/\s+/) : undefined,
      })),
      nodes: nodes.map(({ object, group }) => ({
        groups: [...new Set([object, group])].filter((index) => index >= 0),
      })),
      up: readUpAxis(inlineLibrary.header) ?? detectUpAxis(mesh),
    };
    const hasUvs = !!mesh.attributes.uv;
    return {
      geometry,
      materialData: { uses: materials, libraries, inlineLibrary, hasUvs },
      warnings,
    };
  },

  readMaterials: loadMaterials,
};

/** Most exporters write either axis under the same header, and so give no result. */
function readUpAxis(header: string): UpAxis | undefined {
  const minewaysSetting = /Make Z the up direction instead of Y: (\w+)/i.exec(header)?.[1];
  if (minewaysSetting) return /^yes$/i.test(minewaysSetting) ? 'z' : 'y';
  return /tinkercad/i.test(header) ? 'z' : undefined;
}
