// Importing this module registers the elements from the built bundle.
import '../../dist/lit-model.js';
import { registerCleanup } from './cleanup.js';
import { serveFiles } from './server.js';

const ELEMENT_SIZE = 200;

document.body.style.margin = 0;

/** Appends the first element of `html` to `parent`, and removes it after the test. */
export function appendHtml(html, parent = document.body) {
  const template = Object.assign(document.createElement('template'), { innerHTML: html });
  const element = parent.appendChild(document.importNode(template.content.firstElementChild, true));
  registerCleanup(() => element.remove());
  return element;
}

export const createModelElement = (attributes = '', children = '') =>
  appendHtml(
    `<lit-model style="width: ${ELEMENT_SIZE}px; height: ${ELEMENT_SIZE}px" ${attributes}>${children}</lit-model>`,
  );

/** Serves `files`, and creates an element for their `model.obj` without awaiting `ready`. */
export async function startLoad(files, attributes = '', children = '') {
  const directory = await serveFiles(files);
  return {
    directory,
    element: createModelElement(`src="${directory.url}model.obj" ${attributes}`, children),
  };
}

/** Creates an element and awaits `ready`. `files` is OBJ text, or a file map with `model.obj`. */
export async function loadModel(files, attributes = '', children = '') {
  const fileMap = typeof files === 'string' ? { 'model.obj': files } : files;
  const { element } = await startLoad(fileMap, attributes, children);
  await element.ready;
  return element;
}

/** Sets `attributes` on `element` and returns it. A null value removes the attribute. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  return element;
}

export const getShadowPart = (element, name) => element.shadowRoot.querySelector(`[part~=${name}]`);

/** A failed assertion on an element would hang the runner, which cannot serialize one. */
export const hasShadowPart = (element, name) => !!getShadowPart(element, name);

/** Returns the element's active custom states, comma-separated. */
export const getCustomStates = (element) =>
  ['loading', 'loaded', 'error'].filter((state) => element.matches(`:state(${state})`)).join();

/** Appends a spacer that puts the next element over 4,000 px from the previous one's viewport. */
export const appendSpacer = () => appendHtml('<div style="height: 5000px"></div>');
