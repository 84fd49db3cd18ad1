// The element, with its statistics, warnings and buttons.
import { html, nothing } from 'lit';
import { downloadBlob } from './download.js';
import { formatByteCount, formatCount } from './format.js';

function formatStats(model, { byteCount, loadDurationMs }) {
  const counts = ['triangles', 'lines', 'points']
    .filter((primitiveType) => model[primitiveType])
    .map((primitiveType) => `${formatCount(model[primitiveType])} ${primitiveType}`);
  const { min, max } = model.bounds;
  const dimensions = max.map((value, axis) => +(value - min[axis]).toPrecision(3)).join(' × ');
  return [...counts, dimensions, formatByteCount(byteCount), `${Math.round(loadDurationMs)} ms`]
    .map((text) => text.replaceAll(' ', '\u00a0'))
    .join(' · ');
}

export function renderStage(app) {
  const { viewer, model, picker } = app;
  const savePoster = async () => {
    const options = { type: 'image/webp', width: 1600 };
    downloadBlob(await viewer.withInitialView((element) => element.toBlob(options)), 'poster');
  };
  const resetView = () => app.setAttributes({ 'camera-orbit': null, 'camera-target': null });
  const warnings = model?.warnings.filter(({ code }) => code !== 'missing-environment') ?? [];
  return html`
    <div class="viewer-frame ${picker.isAddingHotspot ? 'picking' : ''}">
      ${viewer.element}
      ${app.state.attributes.src ? nothing : html`<p class="empty">Drop a model here</p>`}
    </div>
    <div class="viewer-bar">
      <span id="stats">${model ? formatStats(model, viewer) : ''}</span>
      <button
        id="add-hotspot"
        aria-pressed=${picker.isAddingHotspot}
        ?disabled=${!model}
        @click=${() => picker.setAddingHotspot(!picker.isAddingHotspot)}
      >
        ${picker.isAddingHotspot ? 'Click the model' : 'Add hotspot'}
      </button>
      <button id="save-poster" ?disabled=${!model} @click=${() => app.runTask(savePoster)}>
        Save poster
      </button>
      <button id="reset-view" ?disabled=${!model} @click=${resetView}>Reset view</button>
      <ul id="warnings" aria-label="Warnings" tabindex="0" ?hidden=${!warnings.length}>
        ${warnings.map(({ message }) => html`<li>${message}</li>`)}
      </ul>
    </div>
  `;
}
