import { html, nothing } from 'lit';
import { findPresetName, LIGHTING_PRESETS } from '../state/presets.js';
import { renderChips, renderFileButton } from './templates.js';

export function renderLightingSection(app) {
  const { attributes } = app.state;
  const removePanorama = () => app.setAttributes({ 'environment-image': null });
  return html`
    ${renderChips(
      'lighting',
      'Lighting preset',
      Object.keys(LIGHTING_PRESETS),
      findPresetName(LIGHTING_PRESETS, attributes),
      (name) => app.setAttributes(LIGHTING_PRESETS[name]),
    )}
    ${app.renderFields('exposure', 'ground', 'shadow', 'environment-image')}
    <div class="chips">
      ${renderFileButton('panorama', 'Open a panorama…', ([file]) => file && app.opener.openPanorama(file))}
      ${attributes['environment-image'] ? html`<button @click=${removePanorama}>Remove</button>` : nothing}
    </div>
  `;
}
