import type { ReactiveController } from 'lit';
import type { ViewportSize } from '../../scene/scene.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { getOwnerWindow } from '../owner-window.ts';

const MAX_CANVAS_SIZE = 8192;
/** Within this distance of the screen, a model is loaded, uploaded and drawn ahead of time. */
const NEAR_MARGIN_PX = 600;

/** Tracks the canvas's size in device pixels, and whether it is on or near the screen. */
export class ViewportController implements ReactiveController {
  size: ViewportSize = { width: 0, height: 0, pixelRatio: 1 };
  /** Undefined until it is first measured. */
  isNear?: boolean;
  readonly #host: ModelAttributes;
  readonly #onChange: () => void;
  #isOnScreen = false;
  /** Present while the observers are connected. */
  #observation?: AbortController;

  constructor(host: ModelAttributes, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    host.addController(this);
  }

  /** Null until the host's first update. */
  get canvas(): HTMLCanvasElement | null {
    return this.#host.shadowRoot?.querySelector('canvas') ?? null;
  }

  get hasArea(): boolean {
    return this.size.width > 0 && this.size.height > 0;
  }

  get isVisible(): boolean {
    // The two observers report in either order.
    return this.#isOnScreen && this.isNear !== false && this.hasArea;
  }

  get aspect(): number {
    const { width, height } = this.size;
    return width && height ? width / height : 4 / 3;
  }

  hostConnected(): void {
    this.#startObserving();
  }

  hostUpdated(): void {
    if (!this.#observation) this.#startObserving();
  }

  hostDisconnected(): void {
    this.#observation?.abort();
    this.#observation = undefined;
    this.#isOnScreen = false;
    this.isNear = undefined;
  }

  /** Measures synchronously. Observers report only after a frame, and a model can load sooner. */
  measureNow(): void {
    const { canvas } = this;
    if (this.isVisible || !canvas?.isConnected) return;
    const { innerWidth, innerHeight } = getOwnerWindow(canvas);
    const { top, right, bottom, left } = canvas.getBoundingClientRect();
    this.#isOnScreen ||= bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
    if (this.#isOnScreen) this.isNear = true;
    this.size = computeSize(canvas, canvas.clientWidth, canvas.clientHeight);
    // A new observer always reports once, which corrects this estimate if an ancestor clips.
    this.#startObserving();
    this.#onChange();
  }

  /** Converts client coordinates to normalized device coordinates, from -1 to 1 with y up. */
  convertToNdc(clientX: number, clientY: number): [x: number, y: number] {
    const { left, top, width, height } = this.canvas!.getBoundingClientRect();
    return [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
  }

  convertToClient(x: number, y: number): { clientX: number; clientY: number } {
    const { left, top, width, height } = this.canvas!.getBoundingClientRect();
    return { clientX: left + ((1 + x) * width) / 2, clientY: top + ((1 - y) * height) / 2 };
  }

  #startObserving(): void {
    const { canvas } = this;
    if (!canvas?.isConnected) return;
    this.#observation?.abort();
    const { signal } = (this.#observation = new AbortController());
    const view = getOwnerWindow(canvas);
    const resizeObserver = new view.ResizeObserver((entries) =>
      this.#handleResize(entries.at(-1)!),
    );
    try {
      resizeObserver.observe(canvas, { box: 'device-pixel-content-box' });
    } catch {
      // WebKit does not support that box.
      resizeObserver.observe(canvas);
    }
    signal.addEventListener('abort', () => resizeObserver.disconnect());
    this.#observeIntersection(0, signal, (isOnScreen) => {
      if (isOnScreen === this.#isOnScreen) return;
      this.#isOnScreen = isOnScreen;
      this.#onChange();
    });
    this.#observeIntersection(NEAR_MARGIN_PX, signal, (isNear) => {
      if (isNear === this.isNear) return;
      this.isNear = isNear;
      this.#host.requestUpdate();
      this.#onChange();
    });
    view
      .matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`)
      .addEventListener('change', () => this.#startObserving(), { signal });
    // The canvas is blank after the browser's GPU process restarts.
    canvas.addEventListener('contextrestored', this.#onChange, { signal });
  }

  #observeIntersection(
    marginPx: number,
    signal: AbortSignal,
    callback: (isIntersecting: boolean) => void,
  ): void {
    const margin = `${marginPx}px`;
    const observer = new (getOwnerWindow(this.#host).IntersectionObserver)(
      (entries) => signal.aborted || callback(entries.at(-1)!.isIntersecting),
      // The first margin applies to the window, and the second to scroll containers.
      { rootMargin: margin, scrollMargin: margin },
    );
    observer.observe(this.#host);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  #handleResize({ target, contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): void {
    const size = computeSize(target, contentRect.width, contentRect.height);
    // This size is exact, except under device emulation, where it is in CSS pixels.
    const { inlineSize, blockSize } = devicePixelContentBoxSize?.[0] ?? {};
    if (Math.abs(inlineSize - size.width) + Math.abs(blockSize - size.height) <= 2)
      Object.assign(size, { width: inlineSize, height: blockSize });
    if (JSON.stringify(size) === JSON.stringify(this.size)) return;
    this.size = size;
    this.#onChange();
  }
}

function computeSize(canvas: Element, cssWidth: number, cssHeight: number): ViewportSize {
  // Safari has no `currentCSSZoom`.
  const screenRatio = getOwnerWindow(canvas).devicePixelRatio * (canvas.currentCSSZoom ?? 1);
  const pixelRatio = Math.min(screenRatio, MAX_CANVAS_SIZE / Math.max(cssWidth, cssHeight));
  const [width, height] = [cssWidth, cssHeight].map((length) => Math.round(length * pixelRatio));
  return { width, height, pixelRatio };
}
