import { memoize } from '../../../src/util/cache.ts';
import { formatHotspots } from '../markup/snippet.js';
import { ATTRIBUTES } from '../state/attributes.js';
import { mergeChanges } from '../state/state.js';

/** The last state that each element was given. */
const displayedStates = new WeakMap();
const getPanoramaUrl = memoize(({ files }) => URL.createObjectURL(files[0]));

/**
 * Makes the source, attributes and children of `viewer` match `state`. The page's style sheet has
 * the part styles. Returns the names of the attributes that it changed.
 */
export function displayState(viewer, state) {
  const { localModel, localPanorama, hotspots } = state;
  const previous = displayedStates.get(viewer);
  displayedStates.set(viewer, state);
  const attributes = mergeChanges(state.attributes, {
    // A lazy element that is scrolled away would have no model to edit or publish.
    loading: null,
    ...(localModel && { src: null }),
    ...(localPanorama && { 'environment-image': getPanoramaUrl(localPanorama) }),
  });
  const changedNames = Object.keys(ATTRIBUTES).filter(
    (name) => viewer.getAttribute(name) !== (attributes[name] ?? null),
  );
  for (const name of changedNames) {
    if (name in attributes) viewer.setAttribute(name, attributes[name]);
    else viewer.removeAttribute(name);
  }
  if (localModel?.files !== previous?.localModel?.files) {
    if (localModel) viewer.load(localModel.files);
    else viewer.src = attributes.src;
  }
  // `formatHotspots` escapes all text.
  if (hotspots !== previous?.hotspots) viewer.innerHTML = formatHotspots(hotspots);
  return changedNames;
}
