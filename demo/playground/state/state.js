// The playground's immutable state, and the pure functions that derive one state from another.
import { encodePath, getBaseName, getFileName } from '../../../src/io/paths.ts';
import { SAMPLES } from './samples.js';

/**
 * @typedef {object} State
 * @property {Record<string, string>} attributes Valid attribute values, as the snippet has them.
 * @property {Record<string, PartStyle>} parts By `::part()` name.
 * @property {Hotspot[]} hotspots
 * @property {FileSet | null} localModel Displayed in place of `src`.
 * @property {FileSet | null} localPanorama Displayed in place of `environment-image`.
 *
 * @typedef {{ color?: string, metallic?: number, roughness?: number, hidden?: true }} PartStyle
 * @typedef {{ label: string, position: string, orbit?: string, target?: string }} Hotspot
 *
 * @typedef {object} FileSet
 * @property {string} id Its key in the file store.
 * @property {File[]} files Each name is a relative path.
 * @property {string} path The name of the main file.
 * @property {[reference: string, url: string][]} [remappedUrls] For each reference that a server
 *   would not resolve, the file's URL relative to the main file.
 * @property {boolean} [needsArchive] The files resolve only inside a zip.
 */

/** The studio has no marker, so `light-marker` needs a `light-position`. */
const DEFAULT_LIGHT_POSITION = '0.1 0.5 0.6';

/** Merges `changes` into a copy of `record`. `null` removes a key. */
export const mergeChanges = (record, changes) =>
  Object.fromEntries(
    Object.entries({ ...record, ...changes }).filter(([, value]) => value !== null),
  );

/** Returns the untuned state of the model at `src`, or of `localModel`. */
export function createState(src, localModel = null) {
  const sample = !localModel && SAMPLES.find((attributes) => attributes.src === src);
  const alt = src && getFileName(src).replace(/(\.\w+)?(\.gz)?$/, '');
  const attributes = sample || mergeChanges({ src: src || null, alt: alt || null }, { ground: '' });
  return { attributes, parts: {}, hotspots: [], localModel, localPanorama: null };
}

export const createDefaultState = () => createState(SAMPLES[0].src);

export const resetState = ({ attributes, localModel }) =>
  createState(localModel ? encodePath(localModel.path) : attributes.src, localModel);

const getFileKey = ({ files, path }) =>
  `${getBaseName(path)} ${files.find(({ name }) => name === path).size}`;

/** A new version of the same file keeps the settings, as does the same file in another directory. */
export function setLocalModel(state, localModel) {
  const src = encodePath(localModel.path);
  if (state.localModel?.path === localModel.path) return { ...state, localModel };
  return state.localModel && getFileKey(state.localModel) === getFileKey(localModel)
    ? setAttributes({ ...state, localModel }, { src })
    : createState(src, localModel);
}

export const setLocalPanorama = (state, localPanorama) => ({
  ...setAttributes(state, { 'environment-image': encodePath(localPanorama.path) }),
  localPanorama,
});

/** @param changes A value of `null` removes the attribute. */
export function setAttributes(state, changes) {
  const { localModel } = state;
  const attributes = mergeChanges(state.attributes, changes);
  if (localModel) attributes.src ??= encodePath(localModel.path);
  if (changes['light-marker'] === '') attributes['light-position'] ??= DEFAULT_LIGHT_POSITION;
  const localPanorama = attributes['environment-image'] ? state.localPanorama : null;
  return { ...state, attributes, localPanorama };
}

export function setPartStyle(state, partName, changes) {
  const style = mergeChanges(state.parts[partName], changes);
  const parts = mergeChanges(state.parts, { [partName]: Object.keys(style).length ? style : null });
  return { ...state, parts };
}

/** Adds a hotspot if `index` is the hotspot count, and removes one if `changes` is `null`. */
export function setHotspot(state, index, changes) {
  const replacement = changes ? [mergeChanges(state.hotspots[index], changes)] : [];
  return { ...state, hotspots: state.hotspots.toSpliced(index, 1, ...replacement) };
}
