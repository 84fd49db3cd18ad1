import { html } from 'lit';
import { CAMERA_LIMITS, hasCameraLimit, toggleCameraLimit } from '../state/camera.js';

export function renderCameraSection(app) {
  const { attributes } = app.state;
  const toggleLimit = (name) =>
    app.setAttributes(toggleCameraLimit(attributes, name, app.viewer.captureView()));
  return html`
    ${app.renderFields('auto-rotate', 'interaction-prompt')}
    <h3>Limits</h3>
    <p class="hint">Turn or zoom as far as a visitor should, and make that view the:</p>
    <div class="limits">
      ${Object.keys(CAMERA_LIMITS).map(
        (name) =>
          html`<button
            name="limit-${name}"
            aria-pressed=${hasCameraLimit(attributes, name)}
            ?disabled=${!app.model}
            @click=${() => toggleLimit(name)}
          >
            ${name}
          </button>`,
      )}
    </div>
  `;
}
