import { html } from 'lit';
import { createShareLink } from '../state/share-link.js';
import { resetState } from '../state/state.js';

async function shareSettings(app) {
  const { state } = app;
  if (state.localModel)
    throw new Error('A link cannot carry your files. Publish them, or open a model by its URL.');
  const link = createShareLink(state);
  const omissions = [state.hotspots.length && 'hotspots', state.localPanorama && 'panorama'];
  const note = omissions.some(Boolean)
    ? ` It omits your ${omissions.filter(Boolean).join(' and ')}.`
    : '';
  try {
    await navigator.clipboard.writeText(link);
    app.showMessage(`The link is copied.${note}`);
  } catch {
    app.showMessage(html`The clipboard is blocked, so copy <a href=${link}>this link</a>.${note}`);
  }
}

export function renderActionBar(app) {
  const { store, state, model } = app;
  return html`
    <button id="undo" ?disabled=${!store.canUndo} @click=${() => store.undo()}>Undo</button>
    <button id="redo" ?disabled=${!store.canRedo} @click=${() => store.redo()}>Redo</button>
    <button id="reset" @click=${() => store.replace(resetState(state))}>Reset</button>
    <button id="share" ?disabled=${!model} @click=${() => app.runTask(() => shareSettings(app))}>
      Link
    </button>
    <button
      id="publish"
      class="primary"
      ?disabled=${!model}
      @click=${() => app.runTask(() => app.openPublishDialog())}
    >
      Publish
    </button>
  `;
}
