import { parseVector } from '../../../src/util/parse-values.ts';
import { createCss } from '../markup/part-css.js';
import { captureView } from '../state/camera.js';
import { setAttributes } from '../state/state.js';
import { displayState } from './display-state.js';

/** The attributes that the element's own toolbar and light marker change. */
const USER_EDITED_ATTRIBUTES = ['light-position', 'section', 'measure'];
const CAMERA_ATTRIBUTE = /camera|^up$|^auto-rotate$/;

/** Keeps the playground's element and the store in agreement, in both directions. */
export class ViewerController {
  element = Object.assign(document.createElement('lit-model'), { id: 'viewer' });
  loadDurationMs = 0;
  /** Of the model's main file. */
  byteCount = 0;
  /** The warning of an `environment-image` that failed. */
  environmentWarning;
  #store;
  #styleElement = document.head.appendChild(document.createElement('style'));
  #displayedState;
  /** Displayed in place of the store's state, while `withState` runs. */
  #temporaryState;
  #isCapturingView = false;
  #ready;
  #loadStartTime = 0;

  constructor(host, store) {
    const { element } = this;
    this.#store = store;
    store.addEventListener('change', () => this.#displayState());
    element.addEventListener('camera-change', ({ source }) => {
      if (source === 'user' && element.model && !this.#temporaryState) this.#commitView();
    });
    element.addEventListener('progress', ({ loaded }) => (this.byteCount = loaded));
    element.addEventListener('load', () => {
      this.loadDurationMs = performance.now() - this.#loadStartTime;
    });
    element.addEventListener('warning', ({ code, message }) => {
      if (code !== 'missing-environment') return;
      // A local panorama has a blob URL, so the element does not know its name.
      const name = store.state.localPanorama?.path;
      this.environmentWarning = name ? `${name}: ${message}` : message;
    });
    for (const type of ['load', 'error', 'warning'])
      element.addEventListener(type, () => host.requestUpdate());
    new MutationObserver((records) => {
      if (this.#temporaryState) return;
      for (const { attributeName: name } of records)
        store.commit(setAttributes(store.state, { [name]: element.getAttribute(name) }), name);
    }).observe(element, { attributeFilter: USER_EDITED_ATTRIBUTES });
    this.#displayState();
  }

  /** Returns the attributes of the view on screen, or none without a model. */
  captureView() {
    return this.element.model ? captureView(this.element, this.#store.state.attributes) : {};
  }

  /**
   * Displays `state` without committing it, until `task` settles or the next call begins.
   *
   * @param task Takes a function that returns whether `state` is still displayed.
   */
  async withState(state, task) {
    const isCurrent = () => this.#temporaryState === state;
    this.#temporaryState = state;
    this.#displayState();
    try {
      return await task(isCurrent);
    } finally {
      if (isCurrent()) this.#temporaryState = undefined;
      this.#displayState();
    }
  }

  /** Runs `task` while the element rests at the view that a visitor sees first. */
  withInitialView(task) {
    const state = setAttributes(this.#store.state, { 'auto-rotate': null });
    const { 'camera-orbit': orbit = 'auto', 'camera-target': target = 'auto' } = state.attributes;
    return this.withState(state, async () => {
      await this.element.setCamera({
        orbit,
        target: parseVector(target) ?? 'auto',
        immediate: true,
      });
      return task(this.element);
    });
  }

  /** Writing the view back to the element would interrupt its easing. */
  #commitView() {
    this.#isCapturingView = true;
    this.#store.commit(setAttributes(this.#store.state, this.captureView()), 'camera');
    this.#isCapturingView = false;
  }

  #displayState() {
    const { element } = this;
    const state = this.#temporaryState ?? this.#store.state;
    const previous = this.#displayedState;
    this.#displayedState = state;
    if (this.#isCapturingView) return;
    const changedNames = displayState(element, state);
    // After a drag, an undo can restore the values that the element's attributes still have.
    const hasViewChanged = ['camera-orbit', 'camera-target'].some(
      (name) => state.attributes[name] !== previous?.attributes[name],
    );
    if (hasViewChanged || changedNames.some((name) => CAMERA_ATTRIBUTE.test(name)))
      element.resetCamera();
    if (changedNames.includes('environment-image')) this.environmentWarning = undefined;
    if (element.ready !== this.#ready) this.#loadStartTime = performance.now();
    this.#ready = element.ready;
    const css = createCss(state);
    if (this.#styleElement.textContent !== css) this.#styleElement.textContent = css;
  }
}
