import type { ModelAttributes } from '../model-attributes.ts';
import type { ActionController } from './action-controller.ts';
import type { AnnotationController } from './annotation-controller.ts';
import type { CameraController } from './camera-controller.ts';
import type { RenderController } from './render-controller.ts';

interface Dependencies {
  camera: CameraController;
  actions: ActionController;
  annotations: AnnotationController;
  rendering: RenderController;
}

const ROTATE_STEP_RADIANS = Math.PI / 12;
const PAN_STEP_NDC = 0.12;
/** Arrow keys move the model in steps, so the crosshair needs a wide reach. */
const SNAP_RADIUS_PX = 28;

/** An arrow key acts as a drag in its direction. */
const ARROW_DIRECTIONS: Partial<Record<string, [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Maps key presses to camera moves and measurements. */
export class KeyboardController {
  readonly #host: ModelAttributes;
  readonly #dependencies: Dependencies;

  constructor(host: ModelAttributes, dependencies: Dependencies) {
    this.#host = host;
    this.#dependencies = dependencies;
  }

  readonly onKeyDown = (event: KeyboardEvent): void => {
    // Ignore keys that target a hotspot or the toolbar, and the browser's shortcuts.
    const [target] = event.composedPath();
    const isForCanvas =
      target === this.#host || target === this.#host.shadowRoot?.querySelector('canvas');
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') this.#dependencies.annotations.clearMeasurement();
    else if (isForCanvas && this.#handleKey(event)) event.preventDefault();
  };

  /** Returns whether the key has an action that the attributes allow. */
  #handleKey({ key, shiftKey }: KeyboardEvent): boolean {
    const { camera, actions, annotations, rendering } = this.#dependencies;
    const { controls, measure } = this.#host;
    const arrow = ARROW_DIRECTIONS[key];
    const zoomSteps = /^([+=]|PageUp)$/.test(key) ? 1 : /^([-_]|PageDown)$/.test(key) ? -1 : 0;
    const isMeasureKey = measure && (key === 'Enter' || key === ' ');
    // The point is where the preceding keys aimed, however quickly this one follows.
    if (isMeasureKey) camera.finishEasing();
    const scene = isMeasureKey && rendering.getScene();
    if (arrow && shiftKey && controls.includes('pan'))
      camera.pan(arrow[0] * PAN_STEP_NDC, arrow[1] * PAN_STEP_NDC);
    else if (arrow && !shiftKey && controls.includes('orbit'))
      camera.rotate(arrow[0] * ROTATE_STEP_RADIANS, -arrow[1] * ROTATE_STEP_RADIANS);
    else if (zoomSteps && controls.includes('zoom')) actions.zoom(zoomSteps);
    else if (key === 'Home' && (controls.length || actions.canReset)) actions.reset();
    else if (scene) void annotations.addPoint(scene, 0, 0, SNAP_RADIUS_PX);
    else return false;
    return true;
  }
}
