import { computeMaxDifference, DEFAULT_ORBIT, easeOrbit, type OrbitState } from './orbit.ts';

export type ChangeSource = 'user' | 'automatic';

/** An element whose camera follows an `OrbitMotion`. */
export interface OrbitMember {
  /** Whether a pointer is down on it. */
  readonly isDragging: boolean;
  readonly hasModel: boolean;
  /** Returns the change of theta that its auto-rotation makes in `seconds`. */
  computeRotation(seconds: number): number;
  handleMotionChange(): void;
  /** Sets the goal from its camera attributes. */
  applyAttributes(options: GoalOptions): void;
}

export interface GoalOptions {
  source: ChangeSource;
  isImmediate?: boolean;
  /** Eases slowly even though the user caused it, as for a flight to a hotspot. */
  isFlight?: boolean;
}

/** Easing time constants. Direct input needs low latency; a flight is easier to follow if slower. */
const DECAY_MS = { input: 55, flight: 130 };

/** A camera that eases toward a goal. The elements of a `camera-group` share one. */
export class OrbitMotion {
  readonly state = { ...DEFAULT_ORBIT };
  readonly goal = { ...DEFAULT_ORBIT };
  readonly members = new Set<OrbitMember>();
  source: ChangeSource = 'automatic';
  /** Whether the user has moved the goal since the last reset. */
  hasUserChange = false;
  /** Increases each time that `state` moves, with the cause in `moveSource`. */
  moveCount = 0;
  moveSource: ChangeSource = 'automatic';
  #decayMs = DECAY_MS.flight;
  #arrival?: PromiseWithResolvers<void>;
  #lastFrameId?: unknown;
  #lastAdvanceTime = -Infinity;

  get isEasing(): boolean {
    return computeMaxDifference(this.state, this.goal) > 0;
  }

  /** Whether the user is moving the camera, or it is still easing from that. */
  get hasUserInput(): boolean {
    return (
      [...this.members].some(({ isDragging }) => isDragging) ||
      (this.source === 'user' && this.isEasing)
    );
  }

  get isMoving(): boolean {
    return this.isEasing || this.#computeRotation(1) !== 0;
  }

  setGoal(goal: OrbitState, { source, isImmediate, isFlight }: GoalOptions): void {
    Object.assign(this.goal, goal);
    this.source = source;
    this.#decayMs = DECAY_MS[source === 'user' && !isFlight ? 'input' : 'flight'];
    if (isImmediate) Object.assign(this.state, goal);
    this.#resolveArrival();
    for (const member of this.members) member.handleMotionChange();
  }

  /** Resolves when the state reaches the goal, or another goal replaces it. */
  async waitForArrival(): Promise<void> {
    if (this.isEasing) await (this.#arrival ??= Promise.withResolvers()).promise;
  }

  /**
   * Advances easing and auto-rotation, once per `frameId`, so that all members draw the same view.
   *
   * @param elapsedMs Infinity ends the easing.
   */
  advance(elapsedMs: number, frameId: unknown): void {
    if (frameId === this.#lastFrameId && elapsedMs < Infinity) return;
    const now = performance.now();
    const stepMs =
      this.members.size > 1 && elapsedMs < Infinity
        ? Math.min(elapsedMs, now - this.#lastAdvanceTime)
        : elapsedMs;
    [this.#lastFrameId, this.#lastAdvanceTime] = [frameId, now];
    const rotation = stepMs < Infinity ? this.#computeRotation(stepMs / 1000) : 0;
    const hasEased = easeOrbit(this.state, this.goal, stepMs / this.#decayMs);
    this.state.theta += rotation;
    this.goal.theta += rotation;
    if (hasEased || rotation) {
      this.moveCount++;
      this.moveSource = hasEased ? this.source : 'automatic';
    }
    if (!this.isEasing) this.#resolveArrival();
  }

  #computeRotation(seconds: number): number {
    if (this.hasUserInput) return 0;
    return [...this.members].reduce(
      (rotation, member) => rotation || member.computeRotation(seconds),
      0,
    );
  }

  #resolveArrival(): void {
    this.#arrival?.resolve();
    this.#arrival = undefined;
  }
}
