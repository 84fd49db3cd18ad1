import { SCRIPT_TAG } from '../../common/script-tag.js';
import { createCss } from './part-css.js';

const ENTITIES = { '&': '&amp;', '<': '&lt;', '"': '&quot;' };
const MAX_LINE_LENGTH = 70;

export const escapeHtml = (text) => text.replace(/[&<"]/g, (character) => ENTITIES[character]);

const formatAttributes = (attributes) =>
  Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (value ? `${name}="${escapeHtml(value)}"` : name));

/** A tour stop is a button, so that a keyboard can activate it. */
function formatHotspot({ label, position, orbit, target }) {
  const tag = orbit ? 'button' : 'span';
  const attributes = formatAttributes({
    slot: 'hotspot',
    'data-position': position,
    'data-camera-orbit': orbit,
    'data-camera-target': target,
  });
  return `<${tag} ${attributes.join(' ')}>${escapeHtml(label)}</${tag}>`;
}

/** Returns the children of the element. */
export const formatHotspots = (hotspots) =>
  hotspots.map((hotspot) => `\n  ${formatHotspot(hotspot)}`).join('');

function formatElement({ attributes, hotspots }) {
  const terms = formatAttributes({ src: undefined, ...attributes });
  const startTag =
    terms.join(' ').length < MAX_LINE_LENGTH
      ? `<${['lit-model', ...terms].join(' ')}>`
      : `<lit-model\n  ${terms.join('\n  ')}\n>`;
  return `${startTag}${formatHotspots(hotspots)}${hotspots.length ? '\n' : ''}</lit-model>`;
}

function formatResolverScript(remappedUrls) {
  // An escaped "<" cannot end the script.
  const entries = remappedUrls.map((entry) => JSON.stringify(entry).replaceAll('<', '\\u003c'));
  return `<script>
  { /* These files are not at the paths that the model names. */
    const viewer = document.currentScript.previousElementSibling;
    const urls = new Map([
      ${entries.join(',\n      ')}
    ]);
    viewer.resolveUrl = (reference) => urls.has(reference)
      ? new URL(urls.get(reference), new URL(viewer.src, document.baseURI))
      : undefined;
  }
</script>`;
}

/** Returns the HTML that displays `state`. */
export function createSnippet(state) {
  const css = createCss(state);
  const remappedUrls = state.localModel?.remappedUrls;
  return [
    SCRIPT_TAG,
    formatElement(state),
    remappedUrls?.length && formatResolverScript(remappedUrls),
    css && `<style>\n  ${css.replaceAll('\n', '\n  ')}\n</style>`,
  ]
    .filter(Boolean)
    .join('\n');
}
