import { html, nothing } from 'lit';
import { LightDomElement } from '../../common/light-dom-element.js';
import { createSharedAssets, createSiteFiles } from '../publish/site.js';
import { VARIANTS } from '../publish/variants.js';
import { createZip } from '../publish/zip.js';
import { setAttributes } from '../state/state.js';
import { displayState } from '../viewer/display-state.js';
import { downloadBlob } from './download.js';
import { formatByteCount, formatCount } from './format.js';

const MEGABITS_PER_SECOND = 10;

const sumSizes = (files) => [...files.values()].reduce((sum, { size }) => sum + size, 0);

function formatDownloadTime(byteCount) {
  const seconds = (byteCount * 8) / (MEGABITS_PER_SECOND * 1e6);
  return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
}

/** Prepares each variant of the site, previews the selected one, and downloads it. */
export class PublishDialog extends LightDomElement {
  static properties = {
    selectedName: { state: true },
    /** By variant name, its `variant` and `siteFiles`, or its `error`. */
    results: { state: true },
    status: { state: true },
  };

  #state;
  #viewer;
  #preview = document.createElement('lit-model');

  constructor(state, viewer) {
    super();
    this.#state = state;
    this.#viewer = viewer;
    this.selectedName = 'original';
    this.results = {};
    this.#preview.addEventListener('load', () => this.requestUpdate());
  }

  firstUpdated() {
    this.querySelector('dialog').showModal();
    this.#prepareVariants();
  }

  willUpdate(changed) {
    if (changed.has('selectedName') || changed.has('results')) this.#displayPreview();
  }

  async #prepareVariants() {
    const state = this.#state;
    let assets;
    for (const [name, { create }] of Object.entries(VARIANTS)) {
      if (!this.isConnected) return;
      let result;
      try {
        assets ??= this.#viewer.withInitialView((element) => createSharedAssets(state, element));
        const sharedAssets = await assets;
        const variant = await create(state, this.#viewer.element);
        result = { variant, siteFiles: await createSiteFiles(variant, sharedAssets) };
      } catch (error) {
        result = { error: error.message };
      }
      this.results = { ...this.results, [name]: result };
    }
  }

  #displayPreview() {
    const { variant } = this.results[this.selectedName] ?? {};
    const state = variant?.previewState ?? this.#state;
    displayState(this.#preview, setAttributes(state, { 'camera-group': null, poster: null }));
  }

  async #downloadSite() {
    this.status = 'Packing…';
    try {
      downloadBlob(await createZip(this.results[this.selectedName].siteFiles), 'site.zip');
      this.status = 'Unzip site.zip, and upload its contents to your host.';
    } catch (error) {
      this.status = `The zip could not be written: ${error.message}`;
    }
  }

  #renderChoice([name, { title, description }]) {
    const { variant, siteFiles, error } = this.results[name] ?? {};
    const sizes = variant && [sumSizes(variant.files), sumSizes(siteFiles)];
    return html`
      <label class="choice">
        <input
          type="radio"
          name="variant"
          value=${name}
          .checked=${name === this.selectedName}
          @change=${() => (this.selectedName = name)}
        />
        <strong>${title}</strong>
        <strong class="download-time">${sizes ? formatDownloadTime(sizes[1]) : nothing}</strong>
        <span>${description}</span>
        <span class=${error ? 'field-message' : 'sizes'}>
          ${
            sizes
              ? `Model ${formatByteCount(sizes[0])} · whole page ${formatByteCount(sizes[1])}`
              : (error ?? 'Preparing…')
          }
        </span>
      </label>
    `;
  }

  render() {
    const isReady = !!this.results[this.selectedName]?.siteFiles;
    const { model } = this.#preview;
    return html`
      <dialog aria-labelledby="publish-title" @close=${() => this.remove()}>
        <header>
          <h2 id="publish-title">Publish</h2>
          <button
            class="icon"
            aria-label="Close"
            @click=${() => this.querySelector('dialog').close()}
          >
            ×
          </button>
        </header>
        <figure class=${isReady ? '' : 'pending'}>
          ${this.#preview}
          <figcaption>
            ${isReady && model ? `${VARIANTS[this.selectedName].title}: ${formatCount(model.triangles)} triangles` : 'Preparing…'}
          </figcaption>
        </figure>
        <div class="choices">
          <div role="radiogroup" aria-label="Form of the model">
            ${Object.entries(VARIANTS).map((entry) => this.#renderChoice(entry))}
          </div>
          <p class="hint">
            Visitors start at this view. Times are for ${MEGABITS_PER_SECOND} Mbit/s, before any
            compression by the host. The zip is a complete site for any static host. It must be
            served, not opened from disk.
          </p>
          <button id="download" class="primary" ?disabled=${!isReady} @click=${this.#downloadSite}>
            Download site.zip
          </button>
          <p class="hint" role="status">${this.status}</p>
        </div>
      </dialog>
    `;
  }
}

customElements.define('publish-dialog', PublishDialog);
