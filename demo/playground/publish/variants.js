// The forms in which a model can be published.
import { encodePath, getBaseName } from '../../../src/io/paths.ts';
import { clamp } from '../../../src/util/clamp.ts';
import { collectLocalFiles, collectRemoteFiles } from '../files/model-files.js';
import { layOutFiles } from '../files/served-paths.js';
import { setAttributes } from '../state/state.js';
import { convertStateToUpright } from './upright-state.js';
import { createZip } from './zip.js';

/**
 * @typedef {object} Variant
 * @property {Map<string, Blob>} files By path in the site. The first is the model.
 * @property {import('../state/state.js').State} state Its URLs are those paths.
 * @property {import('../state/state.js').State} [previewState] Displays a converted model.
 * @property {{ format: string, triangles: number, points: number }} model
 */

const LIGHT_TEXTURE_SIZE = 1024;

function createVariant(state, model, files, libraryPath) {
  const [src] = files.keys();
  const attributes = {
    src: encodePath(`model/${src}`),
    mtl: libraryPath ? encodePath(`model/${libraryPath}`) : null,
  };
  return {
    files: new Map([...files].map(([path, blob]) => [`model/${path}`, blob])),
    state: setAttributes({ ...state, localModel: null }, attributes),
    model,
  };
}

async function createOriginalVariant(state, { model }) {
  const { localModel, attributes } = state;
  const modelFiles = await (localModel
    ? collectLocalFiles(localModel)
    : collectRemoteFiles(attributes));
  const modelPath = localModel?.path ?? getBaseName(modelFiles.model.name);
  const files = !localModel?.needsArchive && (await layOutFiles(modelFiles, modelPath));
  if (files) return createVariant(state, model, files, attributes.mtl && [...files.keys()][1]);
  if (!localModel) throw new Error('Two of the files need the same path. Publish a GLB.');
  const archive = await createZip(new Map(localModel.files.map((file) => [file.name, file])));
  return createVariant(state, model, new Map([['model.zip', archive]]));
}

async function createGlbVariant(state, viewer, options = {}) {
  const { up, triangles, points } = viewer.model;
  const file = new File([await viewer.exportGlb(options)], 'model.glb');
  const uprightState = convertStateToUpright(state, up);
  const model = {
    format: 'gltf',
    triangles: Math.min(triangles, options.maxTriangles ?? triangles),
    points,
  };
  return {
    ...createVariant(uprightState, model, new Map([[file.name, file]])),
    previewState: { ...uprightState, localModel: { files: [file], path: file.name } },
  };
}

/** Each `create` takes the state and the element that displays it, and resolves to a `Variant`. */
export const VARIANTS = {
  original: {
    title: 'Original files',
    description: 'Exactly as you made them.',
    create: createOriginalVariant,
  },
  optimized: {
    title: 'Optimised GLB',
    description: 'Compressed, with every detail.',
    create: createGlbVariant,
  },
  light: {
    title: 'Lighter GLB',
    description: 'Reduces a dense mesh and large textures.',
    create: (state, viewer) =>
      createGlbVariant(state, viewer, {
        maxTriangles: Math.round(clamp(viewer.model.triangles / 3, 10_000, 100_000)),
        maxTextureSize: LIGHT_TEXTURE_SIZE,
      }),
  },
};
