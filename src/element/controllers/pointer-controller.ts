import { startLightDrag } from '../../features/light-drag.ts';
import { raycastViewport } from '../../features/picking.ts';
import { emitEvent } from '../events.ts';
import type { Control, ModelAttributes } from '../model-attributes.ts';
import type { ActionController } from './action-controller.ts';
import type { AnnotationController } from './annotation-controller.ts';
import type { CameraController } from './camera-controller.ts';
import type { ChildrenController } from './children-controller.ts';
import type { RenderController } from './render-controller.ts';
import type { ViewportController } from './viewport-controller.ts';

/** In normalized device coordinates. */
type Point = [x: number, y: number];

interface Dependencies {
  viewport: ViewportController;
  camera: CameraController;
  children: ChildrenController;
  actions: ActionController;
  annotations: AnnotationController;
  rendering: RenderController;
}

/** From the first pointer down to the last pointer up. */
interface Gesture {
  /** `pending` is a click or tap so far, and `scroll` belongs to the page. */
  state: 'pending' | 'drag' | 'scroll';
  startEvent: PointerEvent;
  isOnHotspot: boolean;
  moveLight?: (point: Point) => void;
}

/** The rotation for a drag across half the canvas's height. */
const RADIANS_PER_NDC = 1.9;
/** In CSS pixels: how far a click may move, and how far from a marker or a corner it may be. */
const TOLERANCES = {
  touch: { drag: 8, marker: 24, snap: 22 },
  mouse: { drag: 3, marker: 10, snap: 12 },
};

const getTolerances = ({ pointerType }: PointerEvent) =>
  TOLERANCES[pointerType === 'touch' ? 'touch' : 'mouse'];

/** Maps mouse and touch input to camera moves, light moves and measurements. The template binds its handlers. */
export class PointerController {
  readonly #host: ModelAttributes;
  readonly #dependencies: Dependencies;
  /** The last handled position of each pointer that is down, by its ID. */
  readonly #pointers = new Map<number, Point>();
  #gesture?: Gesture;

  constructor(host: ModelAttributes, dependencies: Dependencies) {
    this.#host = host;
    this.#dependencies = dependencies;
  }

  readonly onPointerDown = (event: PointerEvent): void => {
    const { controls, measure } = this.#host;
    const target = event.target as Element;
    const isOnHotspot = target !== this.#dependencies.viewport.canvas;
    if (target.closest('input, select, textarea, [contenteditable]')) return;
    // A primary pointer is the only one down, even if an earlier `pointerup` went elsewhere.
    if (event.isPrimary) this.#pointers.clear();
    if (!this.#pointers.size) {
      const moveLight = isOnHotspot ? undefined : this.#hitTestLights(event);
      if (!moveLight && !controls.length && !measure) return;
      this.#gesture = { state: 'pending', startEvent: event, isOnHotspot, moveLight };
    }
    this.#pointers.set(event.pointerId, this.#getPoint(event));
    const gesture = this.#gesture!;
    if (this.#pointers.size > 1) gesture.moveLight = undefined;
    if (this.#pointers.size > 1 || gesture.moveLight) this.#startDrag(event);
    // A touch may yet scroll the page, and a press on a hotspot may be its click.
    else if (event.pointerType !== 'touch' && !isOnHotspot) this.#holdPointer(event);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    // A context menu, or moving the host in the DOM, can suppress `pointerup`.
    if (event.isTrusted && !event.buttons) this.releasePointer(event);
    const previous = this.#pointers.get(event.pointerId);
    if (!previous) {
      this.#dependencies.viewport.canvas!.style.cursor = this.#hitTestLights(event) ? 'move' : '';
      return;
    }
    if (this.#gesture!.state === 'pending') this.#classifyGesture(event);
    if (this.#gesture!.state === 'drag') this.#handleDrag(event, previous, this.#getPoint(event));
  };

  readonly onPointerUp = (event: PointerEvent): void => {
    const { annotations, rendering } = this.#dependencies;
    const isClick = this.#pointers.has(event.pointerId) && this.#gesture!.state === 'pending';
    const scene =
      isClick &&
      this.#host.measure &&
      !this.#gesture!.isOnHotspot &&
      !event.button &&
      rendering.getScene();
    if (scene)
      void annotations.addPoint(scene, ...this.#getPoint(event), getTolerances(event).snap);
    this.releasePointer(event);
  };

  readonly releasePointer = ({ pointerId }: PointerEvent): void => {
    const { camera, rendering } = this.#dependencies;
    if (!this.#pointers.delete(pointerId) || this.#pointers.size) return;
    camera.isDragging = false;
    camera.notifyGroup();
    rendering.handleDragEnd();
  };

  /** `touch-action` alone does not stop a pinch or a light drag from scrolling, nor on iOS a drag. */
  readonly touchMoveListener = {
    passive: false,
    handleEvent: (event: TouchEvent): void => {
      if (this.#pointers.size && this.#gesture!.state === 'drag' && event.cancelable)
        event.preventDefault();
    },
  };

  /** A drag that started on a hotspot must not activate it. */
  readonly hotspotClickListener = {
    capture: true,
    handleEvent: (event: MouseEvent): void => {
      if (!event.detail || !this.#gesture?.isOnHotspot || this.#gesture.state !== 'drag') return;
      event.preventDefault();
      event.stopPropagation();
    },
  };

  readonly onDoubleClick = async (event: MouseEvent): Promise<void> => {
    const { rendering, camera } = this.#dependencies;
    const scene = this.#isEnabled('pan') && !this.#host.measure && rendering.getScene();
    const hit = scene && (await raycastViewport(scene, ...this.#getPoint(event)));
    if (hit) camera.setTarget(hit.point);
  };

  readonly onContextMenu = (event: Event): void => {
    if (this.#isEnabled('pan') && this.#dependencies.rendering.hasModel) event.preventDefault();
  };

  /** Decides, once a pointer has moved far enough, whether the model or the page gets the gesture. */
  #classifyGesture(event: PointerEvent): void {
    const gesture = this.#gesture!;
    const deltaX = Math.abs(event.clientX - gesture.startEvent.clientX);
    const deltaY = Math.abs(event.clientY - gesture.startEvent.clientY);
    const mayBeClick = event.pointerType === 'touch' || gesture.isOnHotspot || this.#host.measure;
    if (Math.hypot(deltaX, deltaY) <= (mayBeClick ? getTolerances(event).drag : 0)) return;
    const canScroll =
      event.pointerType === 'touch' &&
      getComputedStyle(event.target as Element).touchAction !== 'none';
    if ((canScroll && deltaY >= deltaX) || !this.#host.controls.length) gesture.state = 'scroll';
    else this.#startDrag(event);
  }

  #startDrag(event: PointerEvent): void {
    this.#gesture!.state = 'drag';
    this.#holdPointer(event);
  }

  #holdPointer({ isTrusted, pointerId }: PointerEvent): void {
    const { camera, viewport } = this.#dependencies;
    camera.isDragging = true;
    if (isTrusted) viewport.canvas!.setPointerCapture(pointerId);
  }

  #handleDrag(event: PointerEvent, previous: Point, point: Point): void {
    const { camera, viewport } = this.#dependencies;
    const { aspect } = viewport;
    const [deltaX, deltaY] = [point[0] - previous[0], point[1] - previous[1]];
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    const { moveLight } = this.#gesture!;
    this.#pointers.set(event.pointerId, point);
    if (moveLight) {
      moveLight(point);
    } else if (other) {
      const measureSpan = ([x, y]: Point): number =>
        Math.hypot((x - other[0]) * aspect, y - other[1]) + 1e-3;
      const midpoint: Point = [(point[0] + other[0]) / 2, (point[1] + other[1]) / 2];
      if (this.#isEnabled('pan')) camera.pan(deltaX / 2, deltaY / 2);
      if (this.#isEnabled('zoom'))
        camera.zoom(measureSpan(previous) / measureSpan(point), ...midpoint);
    } else if (event.buttons > 1 || event.shiftKey || !this.#isEnabled('orbit')) {
      if (this.#isEnabled('pan')) camera.pan(deltaX, deltaY);
    } else {
      camera.rotate(deltaX * aspect * RADIANS_PER_NDC, -deltaY * RADIANS_PER_NDC);
    }
  }

  /** If a light marker is under the pointer, returns the function that moves its light. */
  #hitTestLights(event: PointerEvent): Gesture['moveLight'] {
    const host = this.#host;
    const { rendering, children, actions } = this.#dependencies;
    const scene = host.lightMarker && rendering.getScene();
    const drag =
      scene && startLightDrag(scene, ...this.#getPoint(event), getTolerances(event).marker);
    if (!drag) return undefined;
    const { element, positionAttribute, space } = children.lights[drag.lightIndex];
    return (pointer) => {
      const position = drag.getPosition(...pointer, space);
      actions.edits.setAttribute(element, positionAttribute, position.join(' '));
      emitEvent(host, 'light-change', { light: element, position });
    };
  }

  #isEnabled(control: Control): boolean {
    return this.#host.controls.includes(control);
  }

  #getPoint({ clientX, clientY }: MouseEvent): Point {
    return this.#dependencies.viewport.convertToNdc(clientX, clientY);
  }
}
