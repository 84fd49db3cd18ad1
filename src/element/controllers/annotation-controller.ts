import type { ReactiveController } from 'lit';
import {
  getCssSize,
  projectSegment,
  type Annotation,
  type ScreenPoint,
} from '../../features/annotations/annotation.ts';
import { listDimensions } from '../../features/annotations/dimensions.ts';
import { layOutLabels, type ScreenBox } from '../../features/annotations/layout.ts';
import { paintLabels, paintLines } from '../../features/annotations/paint.ts';
import { findMeasurePoint } from '../../features/measurement.ts';
import type { Scene } from '../../scene/scene.ts';
import { locatePoint, type SurfacePoint } from '../../scene/surface-point.ts';
import { getLength, subtract } from '../../scene/vector.ts';
import { Semaphore } from '../../util/semaphore.ts';
import { emitEvent } from '../events.ts';
import type { Messages } from '../messages.ts';
import type { ModelAttributes } from '../model-attributes.ts';

/** Holds the user's measurement, and draws it and the dimensions over each frame. */
export class AnnotationController implements ReactiveController {
  /** Holds the labels, which move on each frame. It must be in the host's shadow tree. */
  readonly container = Object.assign(document.createElement('div'), { className: 'labels' });
  /** The label of the finished measurement, for screen readers. */
  measurementText = '';
  readonly #host: ModelAttributes;
  readonly #getMessages: () => Messages;
  readonly #onChange: () => void;
  /** Keeps two quick clicks in order. */
  readonly #pointQueue = new Semaphore(1);
  #points: SurfacePoint[] = [];
  /** The frame that the labels belong to, if there are any. */
  #labelledScene?: Scene;

  constructor(host: ModelAttributes, getMessages: () => Messages, onChange: () => void) {
    this.#host = host;
    this.#getMessages = getMessages;
    this.#onChange = onChange;
    host.addController(this);
  }

  /** The toolbar or the hint may have appeared over a label. */
  hostUpdated(): void {
    if (this.#labelledScene) this.updateLabels(this.#labelledScene);
  }

  get pointCount(): number {
    return this.#points.length;
  }

  /** Adds the surface point at NDC `x` and `y`. A third point starts a new measurement, and a miss clears it. */
  addPoint(scene: Scene, x: number, y: number, snapRadiusPx: number): Promise<void> {
    return this.#pointQueue.run(async () => {
      const point = await findMeasurePoint(scene, x, y, snapRadiusPx);
      if (!this.#host.measure || (!point && this.pointCount === 1)) return;
      this.#setPoints(point ? [...(this.pointCount === 1 ? this.#points : []), point] : []);
      if (this.pointCount < 2) return;
      const [start, end] = this.#points.map(({ position }) => [...position]);
      const distance = getLength(subtract(end, start));
      this.measurementText = this.#formatLength(scene, distance);
      emitEvent(this.#host, 'measure', { start, end, distance });
    });
  }

  clearMeasurement(): void {
    if (this.pointCount) this.#setPoints([]);
  }

  /** Draws onto a frame of `scene`. The labels are included only in a snapshot. */
  paint(scene: Scene, canvas: HTMLCanvasElement, isSnapshot = false): void {
    const annotations = this.#listAnnotations(scene);
    if (!annotations.length) return;
    const context = canvas.getContext('2d')!;
    context.save();
    context.scale(scene.size.pixelRatio, scene.size.pixelRatio);
    paintLines(context, annotations);
    if (isSnapshot)
      paintLabels(
        context,
        annotations.filter(({ label }) => label),
        getCssSize(scene),
      );
    context.restore();
  }

  updateLabels(scene: Scene | undefined): void {
    const { container } = this;
    const annotations = scene ? this.#listAnnotations(scene).filter(({ label }) => label) : [];
    while (container.childElementCount > annotations.length) container.lastElementChild!.remove();
    this.#labelledScene = annotations.length ? scene : undefined;
    if (!scene || !annotations.length) return;
    const labels = annotations.map(({ label, type }, index) => {
      const element =
        (container.children[index] as HTMLElement | undefined) ??
        container.appendChild(document.createElement('span'));
      element.setAttribute('part', 'label');
      element.className = type;
      if (element.textContent !== label) element.textContent = label;
      return element;
    });
    const sizes = labels.map(({ offsetWidth, offsetHeight }): ScreenPoint => [
      offsetWidth,
      offsetHeight,
    ]);
    layOutLabels(annotations, sizes, getCssSize(scene), this.#listObstacles()).forEach(
      ([x, y], index) => {
        labels[index].style.translate =
          `${Math.round(x - sizes[index][0] / 2)}px ${Math.round(y - sizes[index][1] / 2)}px`;
      },
    );
  }

  #listObstacles(): ScreenBox[] {
    const origin = this.container.parentNode!.querySelector('canvas')!.getBoundingClientRect();
    const elements = this.container.parentNode!.querySelectorAll('[part=toolbar], [part=hint]');
    return Array.from(elements, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return {
        center: [x - origin.x + width / 2, y - origin.y + height / 2],
        size: [width, height],
      };
    });
  }

  #setPoints(points: SurfacePoint[]): void {
    this.#points = points;
    this.measurementText = '';
    this.#host.requestUpdate();
    this.#onChange();
  }

  #formatLength({ model }: Scene, length: number): string {
    return this.#getMessages().length(length, this.#host.unit || (model.unit ?? ''));
  }

  #listAnnotations(scene: Scene): Annotation[] {
    const formatLength = (length: number): string => this.#formatLength(scene, length);
    const dimensions = this.#host.dimensions ? listDimensions(scene, formatLength) : [];
    const [first, second] = this.#points;
    const ends =
      first &&
      projectSegment(
        scene,
        locatePoint(scene, first).point,
        locatePoint(scene, second ?? first).point,
      );
    if (!ends) return dimensions;
    const label = second ? formatLength(getLength(subtract(second.position, first.position))) : '';
    return [{ ...ends, type: 'measurement', label }, ...dimensions];
  }
}
