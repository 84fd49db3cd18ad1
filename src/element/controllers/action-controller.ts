import type { ReactiveController } from 'lit';
import { transformDirection } from '../../scene/matrix.ts';
import { parseOrbit } from '../../scene/orbit.ts';
import { createRaycastTarget } from '../../scene/raycast.ts';
import { parseSection } from '../../scene/section.ts';
import { attachToSurface, locatePoint } from '../../scene/surface-point.ts';
import { parseVector } from '../../util/parse-values.ts';
import { emitEvent } from '../events.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { UserEdits } from '../user-edits.ts';
import type { AnnotationController } from './annotation-controller.ts';
import type { CameraController } from './camera-controller.ts';
import type { ChildrenController } from './children-controller.ts';
import type { RenderController } from './render-controller.ts';

interface Dependencies {
  camera: CameraController;
  children: ChildrenController;
  annotations: AnnotationController;
  rendering: RenderController;
}

const ZOOM_STEP = 1.2;

/** What the user can do through the toolbar, the keyboard and the hotspots. One reset undoes all of it. */
export class ActionController implements ReactiveController {
  readonly edits: UserEdits;
  /** Whether the user has ever moved the camera. */
  hasInteracted = false;
  readonly #host: ModelAttributes;
  readonly #dependencies: Dependencies;

  constructor(host: ModelAttributes, dependencies: Dependencies) {
    this.#host = host;
    this.#dependencies = dependencies;
    this.edits = new UserEdits(() => host.requestUpdate());
    host.addEventListener('fullscreenchange', () => host.requestUpdate());
    host.addEventListener('click', (event) => void this.#flyToHotspot(event));
    host.addController(this);
  }

  hostUpdate(): void {
    const { camera, annotations } = this.#dependencies;
    this.hasInteracted ||= camera.hasUserChange;
    if (!this.#host.measure) annotations.clearMeasurement();
  }

  get canReset(): boolean {
    const { camera, annotations } = this.#dependencies;
    return camera.hasUserChange || this.edits.hasEdits || annotations.pointCount > 0;
  }

  get isFullscreen(): boolean {
    return (this.#host.getRootNode() as Document | ShadowRoot).fullscreenElement === this.#host;
  }

  /** From 0 to 100, or undefined without a section. */
  get sectionPercentage(): number | undefined {
    const terms = this.#host.section && parseSection(this.#host.section);
    if (!terms) return undefined;
    return terms.isPercentage
      ? terms.position
      : this.#dependencies.rendering.getScene()?.section?.percentage;
  }

  reset(): void {
    const host = this.#host;
    const { camera, children, annotations } = this.#dependencies;
    camera.reset({ source: 'user', isFlight: true });
    annotations.clearMeasurement();
    for (const [element, attributeName] of this.edits.undoAll()) {
      const light = children.lights.find(
        (other) => other.element === element && other.positionAttribute === attributeName,
      );
      if (light)
        emitEvent(host, 'light-change', { light: light.element, position: light.position });
      if (attributeName === 'section') emitEvent(host, 'section-change', { section: host.section });
    }
  }

  /** @param stepCount Positive zooms in. */
  zoom(stepCount: number): void {
    this.#dependencies.camera.zoom(ZOOM_STEP ** -stepCount);
  }

  toggleFullscreen(): void {
    // A refusal leaves the element as it is.
    (this.isFullscreen
      ? this.#host.ownerDocument.exitFullscreen()
      : this.#host.requestFullscreen()
    ).catch(() => {});
  }

  toggleMeasure(): void {
    this.edits.setAttribute(this.#host, 'measure', this.#host.measure ? null : '');
  }

  /** A new section removes the half that faces the camera. */
  toggleSection(): void {
    const scene = this.#dependencies.rendering.getScene();
    if (this.#host.section || !scene) return this.#setSection(null);
    const toCamera = transformDirection(scene.view.axes[2], scene.transform.inverse);
    const axis = toCamera.map(Math.abs).indexOf(Math.max(...toCamera.map(Math.abs)));
    this.#setSection(`${toCamera[axis] < 0 ? '-' : ''}${'xyz'[axis]} 50%`);
  }

  moveSection(percentage: number): void {
    const { section } = this.#host;
    if (section) this.#setSection(`${parseSection(section)!.directionText} ${percentage}%`);
  }

  #setSection(text: string | null): void {
    this.edits.setAttribute(this.#host, 'section', text);
    this.#dependencies.camera.keepModelInView();
    emitEvent(this.#host, 'section-change', { section: this.#host.section });
  }

  async #flyToHotspot(event: MouseEvent): Promise<void> {
    const { camera, children, rendering } = this.#dependencies;
    const path = event.composedPath();
    const { cameraOrbit = '', cameraTarget = '' } =
      children.hotspots.find((hotspot) => path.includes(hotspot))?.dataset ?? {};
    const scene = (cameraOrbit || cameraTarget) && !event.defaultPrevented && rendering.getScene();
    if (!scene) return;
    // The target follows its part, as the hotspot does.
    const position = parseVector(cameraTarget);
    const point =
      position &&
      locatePoint(scene, attachToSurface(scene, await createRaycastTarget(scene), position)).point;
    const destination = {
      orbit: cameraOrbit && parseOrbit(cameraOrbit) ? cameraOrbit : undefined,
      target: /^\s*auto\s*$/i.test(cameraTarget) ? null : point,
    };
    await camera.moveTo(destination, { source: 'user', isFlight: true });
  }
}
