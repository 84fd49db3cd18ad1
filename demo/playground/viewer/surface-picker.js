import { formatPoint } from '../state/camera.js';

/** A pointer that moves farther than this, in CSS pixels, drags the camera. */
const MAX_CLICK_DISTANCE = 4;

/** Turns a click on the model into a new hotspot, or into the selection of a material. */
export class SurfacePicker {
  isAddingHotspot = false;
  #host;
  #viewer;
  #callbacks;

  /** @param callbacks `onHotspot(hotspot)`, and `onMaterial(partName | undefined)`. */
  constructor(host, viewer, callbacks) {
    this.#host = host;
    this.#viewer = viewer;
    this.#callbacks = callbacks;
    let start;
    viewer.addEventListener('pointerdown', (event) => {
      // The toolbar and the hotspots are not surfaces.
      start = event.composedPath()[0].localName === 'canvas' ? event : undefined;
    });
    viewer.addEventListener('click', ({ clientX, clientY, detail }) => {
      const distance = start && Math.hypot(clientX - start.clientX, clientY - start.clientY);
      if (detail && distance <= MAX_CLICK_DISTANCE) this.#pickSurface(clientX, clientY);
    });
    viewer.addEventListener('keydown', ({ key }) => {
      if (key !== 'Enter' || !this.isAddingHotspot) return;
      const { x, y, width, height } = viewer.getBoundingClientRect();
      this.#pickSurface(x + width / 2, y + height / 2);
    });
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.setAddingHotspot(false));
  }

  setAddingHotspot(isAdding) {
    this.isAddingHotspot = isAdding;
    this.#host.requestUpdate();
  }

  async #pickSurface(clientX, clientY) {
    const hit = await this.#viewer.pick(clientX, clientY);
    const { model, measure } = this.#viewer;
    if (!hit || !model) return;
    if (this.isAddingHotspot) {
      this.setAddingHotspot(false);
      const label = hit.group ?? hit.material ?? 'Here';
      this.#callbacks.onHotspot({ label, position: formatPoint(hit.position, model.bounds) });
    } else if (!measure) {
      this.#callbacks.onMaterial(model.materials.find(({ name }) => name === hit.material)?.part);
    }
  }
}
