/**
 * - `idle`: the canvas shows the scene at full quality.
 * - `interactive`: the view is moving or being dragged, so frames may trade quality for speed.
 * - `refining`: the view is still, and its full-detail frame is being rendered, and then improved.
 */
export type SchedulerState = 'idle' | 'interactive' | 'refining';

export interface FrameClient {
  /** False while there is nothing to render, or nowhere visible to render it. */
  readonly canRender: boolean;
  /** Whether a pointer is down on the view. */
  readonly isDragging: boolean;
  /** Advances animations by `elapsedMs`. Returns whether any is still running. */
  advance(elapsedMs: number): boolean;
  render(state: Exclude<SchedulerState, 'idle'>): Promise<void>;
  /** Improves the still frame on the canvas, until `signal` aborts. It must not reject. */
  refine(signal: AbortSignal): Promise<void>;
  requestAnimationFrame(callback: () => void): void;
}

/** The time step of an animation's first frame. */
const FIRST_STEP_MS = 16;

/** Renders one element's frames: only after a change, and at most one at a time. */
export class FrameScheduler {
  readonly #client: FrameClient;
  #state: SchedulerState = 'idle';
  #isDirty = false;
  /** Identifies the pending animation frame callback. Any other callback is stale. */
  #frameRequest?: symbol;
  #currentFrame?: Promise<void>;
  #refinement?: AbortController;
  /** The start of the previous frame, if an animation was running after it. */
  #previousFrameTime?: number;

  constructor(client: FrameClient) {
    this.#client = client;
  }

  get state(): SchedulerState {
    return this.#state;
  }

  /** Schedules a frame for when the client can render. */
  invalidate(): void {
    this.#isDirty = true;
    this.#refinement?.abort();
    this.#requestFrame();
  }

  /** For a new model or viewport: animations skip the time since the previous frame. */
  resetAndInvalidate(): void {
    this.#previousFrameTime = undefined;
    // The pending callback may belong to a window that the client has left.
    this.#frameRequest = undefined;
    this.invalidate();
  }

  /** Renders a full-quality frame without waiting for an animation frame, if the client can. */
  async renderNow(): Promise<void> {
    while (this.#currentFrame) await this.#currentFrame.catch(() => {});
    if (this.#client.canRender) await this.#startFrame('refining', this.#client.advance(0));
  }

  get #needsFrame(): boolean {
    return this.#isDirty && !this.#currentFrame && this.#client.canRender;
  }

  #requestFrame(): void {
    if (this.#frameRequest || !this.#needsFrame) return;
    const request = (this.#frameRequest = Symbol());
    this.#client.requestAnimationFrame(() => {
      if (request !== this.#frameRequest) return;
      this.#frameRequest = undefined;
      if (this.#needsFrame) void this.#advanceAndRender();
    });
  }

  #advanceAndRender(): Promise<void> {
    const now = performance.now();
    const elapsedMs = this.#previousFrameTime ? now - this.#previousFrameTime : FIRST_STEP_MS;
    const isAnimating = this.#client.advance(elapsedMs);
    this.#previousFrameTime = isAnimating ? now : undefined;
    const isInteractive = isAnimating || this.#client.isDragging;
    return this.#startFrame(isInteractive ? 'interactive' : 'refining', isAnimating);
  }

  #startFrame(state: Exclude<SchedulerState, 'idle'>, isAnimating: boolean): Promise<void> {
    this.#refinement?.abort();
    this.#state = state;
    this.#isDirty = isAnimating;
    return (this.#currentFrame = this.#client.render(state).finally(() => {
      this.#currentFrame = undefined;
      if (state === 'refining' && !this.#isDirty) void this.#refine();
      this.#requestFrame();
    }));
  }

  async #refine(): Promise<void> {
    const { signal } = (this.#refinement = new AbortController());
    await this.#client.refine(signal);
    if (!signal.aborted) this.#state = 'idle';
  }
}
