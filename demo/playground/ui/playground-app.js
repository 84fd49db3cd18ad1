import { html, nothing } from 'lit';
import { listenForDrops } from '../../common/file-input.js';
import { takePendingFiles } from '../../common/file-store.js';
import { LightDomElement } from '../../common/light-dom-element.js';
import { ModelOpener } from '../files/model-opener.js';
import { validateAttribute } from '../state/attributes.js';
import { Autosave } from '../state/persistence.js';
import { parseShareLink } from '../state/share-link.js';
import { setAttributes, setHotspot } from '../state/state.js';
import { PosterCheck } from '../viewer/poster-check.js';
import { SurfacePicker } from '../viewer/surface-picker.js';
import { ViewerController } from '../viewer/viewer-controller.js';
import { renderActionBar } from './action-bar.js';
import './attribute-field.js';
import { renderPanel } from './panel.js';
import { renderSnippetSection } from './snippet-section.js';
import { renderStage } from './stage.js';

/** Renders the store's state. The templates of its sections take it as `app`. */
export class PlaygroundApp extends LightDomElement {
  static properties = { message: { state: true }, selectedPart: { state: true } };

  #posterCheck = new PosterCheck(this);

  constructor(store) {
    super();
    this.store = store;
    this.viewer = new ViewerController(this, store);
    this.opener = new ModelOpener(store, this.viewer);
    this.autosave = new Autosave(store, () => this.requestUpdate());
    this.picker = new SurfacePicker(this, this.viewer.element, {
      onHotspot: (hotspot) => this.#addHotspot(hotspot),
      onMaterial: (partName) => this.#selectPart(partName),
    });
    store.addEventListener('change', () => this.requestUpdate());
    // One drag of the camera or of a slider is one undo step.
    for (const type of ['pointerdown', 'focusout'])
      addEventListener(type, () => store.endMerge(), true);
    addEventListener('keydown', (event) => this.#handleUndoKeys(event));
    addEventListener('hashchange', () => this.#openShareLink());
    listenForDrops((files) => {
      this.#closePublishDialog();
      this.runTask(async () => this.opener.openFiles(await files));
    });
    this.#openShareLink();
    takePendingFiles().then(
      (files) => files && this.runTask(() => this.opener.openFiles(files)),
      // Without storage, the front page cannot have passed any files.
      () => {},
    );
  }

  get state() {
    return this.store.state;
  }

  get model() {
    return this.viewer.element.model;
  }

  setAttributes(changes, mergeKey) {
    this.store.commit(setAttributes(this.state, changes), mergeKey);
  }

  showMessage(message) {
    this.message = message;
  }

  /** Runs an action of the user's, and displays its error. */
  async runTask(task) {
    this.showMessage(undefined);
    const completion = task();
    // The element fires no event as it unloads a model.
    this.requestUpdate();
    await completion.catch((error) => this.showMessage(error.message));
    this.requestUpdate();
  }

  async openPublishDialog() {
    const { PublishDialog } = await import('./publish-dialog.js');
    // A double click gets here twice.
    this.#closePublishDialog();
    document.body.append(new PublishDialog(this.state, this.viewer));
  }

  #closePublishDialog() {
    document.querySelector('publish-dialog')?.remove();
  }

  renderFields(...names) {
    const warnings = {
      poster: this.#posterCheck.warning,
      'environment-image': this.viewer.environmentWarning,
    };
    return names.map(
      (name) =>
        html`<attribute-field
          name=${name}
          .value=${this.state.attributes[name]}
          .warning=${warnings[name]}
          .revision=${this.store.revision}
          .setValue=${this.#setFieldValue}
        ></attribute-field>`,
    );
  }

  /** Returns an error message if it refuses `value`. */
  #setFieldValue = (name, value) => {
    const error = value !== null && validateAttribute(name, value);
    if (error) return error;
    if (name === 'mtl' && value && this.state.localModel)
      return 'This applies only to a model opened by URL. Open the MTL file together with the model.';
    // The angle at which the rotation stops becomes the view.
    const view = name === 'auto-rotate' && value === null ? this.viewer.captureView() : {};
    this.setAttributes({ ...view, [name]: value }, name);
    return undefined;
  };

  #openShareLink() {
    try {
      const state = parseShareLink(location.hash);
      if (!state) return;
      this.store.replace(state);
    } catch {
      this.showMessage('This link is damaged, or is from a newer release.');
    }
    // A reload must keep later edits, and not apply the link again.
    history.replaceState(null, '', location.pathname + location.search);
  }

  #handleUndoKeys(event) {
    const isUndoKey = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z';
    if (!isUndoKey || event.target.matches('textarea, input:not([type]), dialog *')) return;
    event.preventDefault();
    if (event.shiftKey) this.store.redo();
    else this.store.undo();
  }

  async #revealSection(id) {
    const section = Object.assign(this.querySelector(`#${id}-section`), { open: true });
    await this.updateComplete;
    section.scrollIntoView({ block: 'nearest' });
    return section;
  }

  async #addHotspot(hotspot) {
    this.store.commit(setHotspot(this.state, this.state.hotspots.length, hotspot));
    const section = await this.#revealSection('hotspots');
    const input = section.querySelector('.hotspot:last-child input');
    input.focus();
    input.select();
  }

  #selectPart(partName) {
    this.selectedPart = partName;
    return this.#revealSection('surface');
  }

  render() {
    return html`
      ${renderStage(this)}
      <div class="actions">${renderActionBar(this)}</div>
      <div class="panel">${renderPanel(this)}</div>
      <section class="snippet">${renderSnippetSection(this)}</section>
      <div id="message" role="status">
        ${
          this.message
            ? html`<p>${this.message}</p>
                <button
                  class="icon"
                  aria-label="Dismiss"
                  @click=${() => this.showMessage(undefined)}
                >
                  ×
                </button>`
            : nothing
        }
      </div>
    `;
  }
}

customElements.define('playground-app', PlaygroundApp);
