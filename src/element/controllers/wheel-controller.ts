import { clamp } from '../../util/clamp.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import type { ActionController } from './action-controller.ts';
import type { CameraController } from './camera-controller.ts';
import type { ViewportController } from './viewport-controller.ts';

interface Dependencies {
  viewport: ViewportController;
  camera: CameraController;
  actions: ActionController;
}

const LOG_ZOOM_PER_WHEEL_PIXEL = 0.0018;
const MAX_WHEEL_PIXELS = 150;

/** Zooms on the wheel, but only when the user means it: otherwise the page scrolls. */
export class WheelController {
  readonly #host: ModelAttributes;
  readonly #dependencies: Dependencies;
  /** From a mouse press until the pointer leaves, the wheel zooms without a modifier key. */
  #isCaptured = false;

  constructor(host: ModelAttributes, dependencies: Dependencies) {
    this.#host = host;
    this.#dependencies = dependencies;
  }

  addListeners(): void {
    const host = this.#host;
    const release = (): boolean => (this.#isCaptured = false);
    // On the host, so that it also works over hotspots.
    host.addEventListener('wheel', this.#onWheel, { passive: false });
    host.addEventListener('pointerdown', (event) => {
      this.#isCaptured =
        event.pointerType !== 'touch' &&
        event.composedPath()[0] === this.#dependencies.viewport.canvas;
    });
    host.addEventListener('pointerleave', release);
    host.addEventListener('blur', release);
    host.addEventListener('keydown', ({ key }) => key === 'Escape' && release());
  }

  readonly #onWheel = (event: WheelEvent): void => {
    const { viewport, camera, actions } = this.#dependencies;
    const { controls } = this.#host;
    const isZoomGesture =
      event.ctrlKey || event.metaKey || this.#isCaptured || actions.isFullscreen;
    if (!isZoomGesture || !controls.includes('zoom') || !camera.hasModel) return;
    event.preventDefault();
    // A trackpad pinch arrives as Ctrl+wheel events with small deltas.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    const logFactor = clamp(pixels, -MAX_WHEEL_PIXELS, MAX_WHEEL_PIXELS) * LOG_ZOOM_PER_WHEEL_PIXEL;
    camera.zoom(Math.exp(logFactor), ...viewport.convertToNdc(event.clientX, event.clientY));
  };
}
