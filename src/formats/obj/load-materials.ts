import { isFailure, type FileFailure } from '../../io/file-source.ts';
import { DEFAULT_MATERIAL, type Material } from '../../model/material.ts';
import { formatLocation, type ModelWarning } from '../../model/warnings.ts';
import type { MaterialInput, MaterialResult } from '../format.ts';
import { describeFailure, findSoleImage, ImageLoader } from '../image-loader.ts';
import { convertMaterial } from './convert-material.ts';
import { loadLibrary, type LoadedLibrary } from './load-library.ts';
import type { MaterialUse, Reference } from './obj-types.ts';
import { createPlainMap } from './parse-mtl-map.ts';
import type { MtlLibrary, MtlMaterial } from './parse-mtl.ts';

/** What an OBJ file states about its materials. */
export interface ObjMaterialData {
  uses: MaterialUse[];
  libraries: Reference[];
  /** The `newmtl` blocks and the header comments of the OBJ file itself. */
  inlineLibrary: MtlLibrary;
  hasUvs: boolean;
}

interface MaterialMatch {
  material: MtlMaterial;
  library: LoadedLibrary;
}

/** Blender writes these names for faces without a material. */
const PLACEHOLDER_NAME = /^(|\(null\)|None)$/;

/** Loads the libraries and textures of an OBJ file, and returns a material for each use. */
export async function loadMaterials(
  data: ObjMaterialData,
  input: MaterialInput,
): Promise<MaterialResult> {
  const { libraries, failures } = await loadLibraries(data, input);
  const warnings = failures.map(([{ path, line }, failure]): ModelWarning => {
    const label = `${formatLocation(input.fileName, line)}: the material library "${path}"`;
    const message = describeFailure(label, path, failure, 'Put it beside the model.');
    return { code: 'missing-library', message };
  });
  warnings.push(...libraries.flatMap((library) => library.warnings));

  const hasUsemtl = data.uses.some(({ line }) => line);
  const hasLibrary = libraries.length || failures.some(([, { type }]) => type !== 'missing');
  const matches = data.uses.map((use) =>
    hasLibrary
      ? findMaterial(libraries, hasUsemtl ? use.key : undefined)
      : matchSoleImage(use, data, input),
  );
  const unmatched = data.uses.filter(({ name }, i) => !matches[i] && !PLACEHOLDER_NAME.test(name));
  if (unmatched.length && !failures.length) {
    const [{ name, line }] = unmatched;
    const total = unmatched.length > 1 ? ` (${unmatched.length} materials in all)` : '';
    const message = `${formatLocation(input.fileName, line)}: no library has the material "${name}". Export the MTL file with the model.${total}`;
    warnings.push({ code: 'missing-material', message });
  }

  const maps = matches.flatMap((match) => Object.values(match?.material.maps ?? {}));
  const images = new ImageLoader(
    input,
    maps.map(({ path }) => path),
  );
  const materials = await Promise.all(
    matches.map(async (match, i): Promise<Material> => {
      if (!match) return { ...DEFAULT_MATERIAL, name: data.uses[i].name };
      const { name, location, header } = match.library;
      return convertMaterial(
        match.material,
        { obj: data.inlineLibrary.header, mtl: header },
        (map) => images.load(map.path, location, formatLocation(name, map.line)),
      );
    }),
  );
  return { materials, warnings: [...warnings, ...images.warnings] };
}

async function loadLibraries(
  { uses, libraries: references, inlineLibrary }: ObjMaterialData,
  { fileName, resolveFile, libraryOverride }: MaterialInput,
): Promise<{ libraries: LoadedLibrary[]; failures: [Reference, FileFailure][] }> {
  const libraries: LoadedLibrary[] = [];
  const failures: [Reference, FileFailure][] = [];
  const addResult = (reference: Reference, result: LoadedLibrary | FileFailure): void => {
    if (isFailure(result)) failures.push([reference, result]);
    else libraries.push(result);
  };
  if (libraryOverride) {
    addResult({ path: libraryOverride.name, line: 0 }, await loadLibrary(libraryOverride.file));
    return { libraries, failures };
  }

  if (inlineLibrary.materials.size) libraries.push({ ...inlineLibrary, name: fileName });
  const loadPath = async (path: string) => loadLibrary(await resolveFile(path));
  const results = await Promise.all(references.map(({ path }) => loadPath(path)));
  references.forEach((reference, i) => addResult(reference, results[i]));

  const expectsLibrary = references.length || uses.some(({ line }) => line);
  if (expectsLibrary && !libraries.length && failures.every(([, { type }]) => type === 'missing')) {
    const path = fileName.replace(/(\.obj)?(\.gz)?$/i, '.mtl');
    const result = await loadPath(path);
    if (!isFailure(result)) return { libraries: [result], failures: [] };
    if (result.type !== 'missing') addResult({ path, line: 0 }, result);
  }
  return { libraries, failures };
}

/** Without `key`, returns the first material: scanners write a library but no `usemtl`. */
function findMaterial(libraries: LoadedLibrary[], key?: string): MaterialMatch | undefined {
  for (const library of libraries) {
    const { materials } = library;
    const material =
      key === undefined
        ? materials.values().next().value
        : (materials.get(key) ?? materials.get(key.split(' # ')[0]));
    if (material) return { material, library };
  }
  return undefined;
}

function matchSoleImage(
  { name }: MaterialUse,
  { hasUvs, inlineLibrary }: ObjMaterialData,
  { fileName, localPaths }: MaterialInput,
): MaterialMatch | undefined {
  const path = hasUvs && findSoleImage(localPaths);
  if (!path) return undefined;
  return {
    material: { name, opacity: 1, maps: { color: createPlainMap(path, 0) } },
    library: { ...inlineLibrary, name: fileName },
  };
}
