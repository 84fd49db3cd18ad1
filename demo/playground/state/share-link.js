import { FORMAT_VERSION, parseSettings, parseVersionedJson } from './parse-settings.js';
import { createState, setAttributes } from './state.js';

/** The settings go in the fragment, which a browser does not send to the server. */
const PREFIX = '#settings=';

export function createShareLink(state) {
  const { attributes, parts } = state.localPanorama
    ? setAttributes(state, { 'environment-image': null })
    : state;
  const json = JSON.stringify({ version: FORMAT_VERSION, attributes, parts });
  return new URL(PREFIX + encodeURIComponent(json), location.href).href;
}

/** Returns the state in `hash`, or undefined if it is not a share link. Throws if it is malformed. */
export function parseShareLink(hash) {
  if (!hash.startsWith(PREFIX)) return undefined;
  const { attributes, parts } = parseVersionedJson(decodeURIComponent(hash.slice(PREFIX.length)));
  return { ...createState(), ...parseSettings({ attributes, parts }) };
}
