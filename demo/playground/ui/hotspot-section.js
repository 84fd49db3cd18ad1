import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { setHotspot } from '../state/state.js';

function renderHotspot(app, { label, orbit }, index) {
  const updateHotspot = (changes, mergeKey) =>
    app.store.commit(setHotspot(app.state, index, changes), mergeKey);
  const toggleTourStop = () => {
    const view = app.viewer.captureView();
    updateHotspot(
      orbit
        ? { orbit: null, target: null }
        : { orbit: view['camera-orbit'], target: view['camera-target'] ?? 'auto' },
    );
  };
  return html`
    <div class="row hotspot">
      <input
        aria-label="Text of hotspot ${index + 1}"
        .value=${live(label)}
        @input=${({ target }) => updateHotspot({ label: target.value }, `hotspot ${index}`)}
      />
      <button
        name="tour-stop"
        aria-pressed=${!!orbit}
        ?disabled=${!app.model}
        @click=${toggleTourStop}
      >
        Tour stop
      </button>
      <button
        class="icon"
        aria-label="Remove hotspot ${index + 1}"
        @click=${() => updateHotspot(null)}
      >
        ×
      </button>
    </div>
  `;
}

export const renderHotspotSection = (app) => html`
  <p class="hint">
    Add a hotspot with the button under the model. Make it a tour stop, and a click on it flies to
    the view that is on screen now.
  </p>
  ${app.state.hotspots.map((hotspot, index) => renderHotspot(app, hotspot, index))}
`;
