// The sections that style the model's materials and groups.
import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { findPresetName, FINISH_PRESETS } from '../state/presets.js';
import { setPartStyle } from '../state/state.js';
import { renderChips } from './templates.js';

/** Selects every material, and so also those that have no name. */
export const ALL_MATERIALS = 'material';

const PALETTE = {
  White: '#f2f0eb',
  Black: '#1d1e22',
  Red: '#c7171a',
  Gold: '#e0a93b',
  Green: '#2f7d4f',
  Teal: '#12707a',
  Blue: '#2a56b8',
};

const listNamedParts = (parts = []) => parts.filter(({ part }) => part);

const updatePart = (app, partName, changes, mergeKey) =>
  app.store.commit(setPartStyle(app.state, partName, changes), mergeKey);

function renderColorInput(app, partName, label) {
  const { color } = app.state.parts[partName] ?? {};
  return html`
    <input
      type="color"
      name="color-${partName}"
      class=${color ? '' : 'unset'}
      aria-label="Colour of ${label}"
      .value=${live(color ?? '#ffffff')}
      @input=${({ target }) => updatePart(app, partName, { color: target.value }, partName)}
    />
    <button
      class="icon"
      aria-label="Restore the colour of ${label}"
      ?disabled=${!color}
      @click=${() => updatePart(app, partName, { color: null })}
    >
      ×
    </button>
  `;
}

export function renderSurfaceSection(app) {
  const parts = [
    { name: 'The whole model', part: ALL_MATERIALS },
    ...listNamedParts(app.model?.materials),
  ];
  const selected = parts.find(({ part }) => part === app.selectedPart) ?? parts[0];
  const style = app.state.parts[selected.part] ?? {};
  return html`
    <p class="hint">Click a surface of the model to select it. On a texture, a colour is a tint.</p>
    <div class="row">
      <select
        id="surface"
        aria-label="Surface"
        @change=${({ target }) => (app.selectedPart = target.value)}
      >
        ${parts.map(
          (item) =>
            html`<option value=${item.part} .selected=${live(item === selected)}>
              ${item.name}
            </option>`,
        )}
      </select>
      ${renderColorInput(app, selected.part, 'the selected surface')}
    </div>
    <div class="palette" role="group" aria-label="Colours">
      ${Object.entries(PALETTE).map(
        ([name, color]) =>
          html`<button
            aria-label=${name}
            aria-pressed=${style.color === color}
            style="background: ${color}"
            @click=${() => updatePart(app, selected.part, { color })}
          ></button>`,
      )}
    </div>
    ${renderChips(
      'finish',
      'Finish',
      Object.keys(FINISH_PRESETS),
      findPresetName(FINISH_PRESETS, style),
      (name) => updatePart(app, selected.part, FINISH_PRESETS[name]),
    )}
  `;
}

export function renderPartListSection(app) {
  const renderRow = ({ name, part }) => html`
    <div class="row">
      <label class="part-label">
        <input
          type="checkbox"
          name="show-${part}"
          .checked=${live(!app.state.parts[part]?.hidden)}
          @change=${({ target }) => updatePart(app, part, { hidden: target.checked ? null : true })}
        />
        ${name}
      </label>
      ${renderColorInput(app, part, name)}
    </div>
  `;
  const renderList = (title, parts) =>
    parts.length
      ? html`<h3>${title}</h3>
          ${parts.map(renderRow)}`
      : nothing;
  const [groups, materials] = [app.model?.groups, app.model?.materials].map(listNamedParts);
  return groups.length || materials.length
    ? html`${renderList('Groups', groups)}${renderList('Materials', materials)}`
    : html`<p class="hint">The model has no named parts.</p>`;
}
