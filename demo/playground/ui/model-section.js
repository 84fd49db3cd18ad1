import { html, nothing } from 'lit';
import { SAMPLES } from '../state/samples.js';
import { renderFileButton } from './templates.js';

const SAVE_MESSAGES = {
  saved: 'Your work is saved in this browser.',
  saving: 'Your work is being saved here…',
  failed: 'This browser could not save your work, so a reload loses it.',
};

export function renderModelSection(app) {
  const { opener, state } = app;
  const openFiles = (files) => app.runTask(() => opener.openFiles(files));
  const openSample = ({ target }) => {
    const src = target.value;
    target.value = '';
    app.runTask(() => opener.openUrl(src));
  };
  const submitUrl = (event) => {
    event.preventDefault();
    app.runTask(() => opener.openUrl(event.target.elements.url.value.trim()));
  };
  return html`
    <div class="chips">
      ${renderFileButton('files', 'Files…', openFiles, { multiple: true })}
      ${renderFileButton('directory', 'Folder…', openFiles, { webkitdirectory: true })}
      <select id="samples" aria-label="Sample models" @change=${openSample}>
        <option value="">Samples</option>
        ${SAMPLES.map(({ src, alt }) => html`<option value=${src}>${alt}</option>`)}
      </select>
    </div>
    <form class="row" @submit=${submitUrl}>
      <input
        name="url"
        required
        pattern=".*\\S.*"
        aria-label="URL of a model"
        placeholder="Or a model's URL"
      />
      <button>Open</button>
    </form>
    <p class="hint">
      Drop an OBJ, glTF, GLB, STL or PLY anywhere, with its textures, or as a folder or zip.
      <strong>Nothing is uploaded.</strong>
      <span id="save-status" data-status=${app.autosave.status}
        >${SAVE_MESSAGES[app.autosave.status]}</span
      >
    </p>
    ${app.renderFields('up', 'alt', 'src')}
    ${state.localModel ? html`<p class="hint">The address is where your site will have the file.</p>` : nothing}
  `;
}
