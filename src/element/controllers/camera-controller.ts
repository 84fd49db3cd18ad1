import type { ReactiveController } from 'lit';
import type { ConstrainPose } from '../../features/view-constraint.ts';
import {
  computeFramingDistance,
  computeView,
  unproject,
  type CameraPose,
  type Lens,
} from '../../scene/camera.ts';
import { clampOrbit, unwrapTheta, type OrbitLimits } from '../../scene/orbit-limits.ts';
import { OrbitMotion, type GoalOptions, type OrbitMember } from '../../scene/orbit-motion.ts';
import { computePose, DEFAULT_ORBIT, parseOrbit, type OrbitState } from '../../scene/orbit.ts';
import {
  convertFileToScene,
  convertSceneToFile,
  type SceneTransform,
} from '../../scene/scene-transform.ts';
import { getLength, lerp, ORIGIN, scale, type ReadonlyVector } from '../../scene/vector.ts';
import { getOrCreate } from '../../util/cache.ts';
import { clamp } from '../../util/clamp.ts';
import { RADIANS_PER_DEGREE } from '../../util/parse-values.ts';
import { emitEvent } from '../events.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import type { ViewportController } from './viewport-controller.ts';

export interface CameraOrbit {
  /** In radians. */
  theta: number;
  phi: number;
  /** In file units. */
  radius: number;
  /** As a multiple of the framing distance, unless `camera-orbit` gives the radius in file units. */
  zoom?: number;
  /** The point that the camera looks at, in file space. */
  target: readonly number[];
  /** A value for `camera-orbit`. */
  toString(): string;
}

/** An absent field leaves that part of the view alone, and `null` is `auto`. */
export interface CameraDestination {
  orbit?: string | null;
  /** In scene space. */
  target?: ReadonlyVector | null;
}

interface Dependencies {
  viewport: ViewportController;
  /** The shared camera of each `camera-group`, by name. */
  groups: Map<string, OrbitMotion>;
  constrainPose: ConstrainPose;
  onChange: () => void;
}

/** The limits of user input, unless attributes set others: distances in framing distances, and the target in scene units. */
const USER_LIMITS = { minZoom: 0.02, maxZoom: 4, maxTargetDistance: 1.5 };

const CAMERA_PROPERTIES = [
  'cameraOrbit',
  'cameraTarget',
  'fieldOfView',
  'minCameraOrbit',
  'maxCameraOrbit',
] as const;
type CameraProperty = (typeof CAMERA_PROPERTIES)[number];

export const isCameraProperty = (name: string): name is CameraProperty =>
  CAMERA_PROPERTIES.includes(name as CameraProperty);

const toTargetState = ([targetX, targetY, targetZ]: ReadonlyVector): Partial<OrbitState> => ({
  targetX,
  targetY,
  targetZ,
});

/** Turns attributes and user input into goals of the camera, within its limits. */
export class CameraController implements ReactiveController, OrbitMember {
  /** Whether a pointer is down on the canvas. */
  isDragging = false;
  /** Set after the model's first frame. Until then, the camera jumps to its goal. */
  isEasingEnabled = false;
  readonly #host: ModelAttributes;
  readonly #dependencies: Dependencies;
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  #motion = new OrbitMotion();
  #groupName = '';
  #transform?: SceneTransform;
  #reportedMoveCount = 0;
  /** As the template last saw it. */
  #hadUserChange = false;

  constructor(host: ModelAttributes, dependencies: Dependencies) {
    this.#host = host;
    this.#dependencies = dependencies;
    this.#motion.members.add(this);
    host.addController(this);
  }

  hostConnected(): void {
    this.#reducedMotion.addEventListener('change', this.#dependencies.onChange);
  }

  hostDisconnected(): void {
    this.#reducedMotion.removeEventListener('change', this.#dependencies.onChange);
    this.#joinGroup('');
    this.finishEasingIfHidden();
  }

  hostUpdate(): void {
    this.#joinGroup(this.#host.isConnected ? this.#host.cameraGroup : '');
  }

  get hasModel(): boolean {
    return !!this.#transform;
  }

  get isMoving(): boolean {
    return this.#motion.isMoving;
  }

  get hasUserInput(): boolean {
    return this.#motion.hasUserInput;
  }

  get hasUserChange(): boolean {
    return this.#motion.hasUserChange;
  }

  /** Frames a new model. With `keepUserRotation`, a rotation that the user made is preserved. */
  setTransform(transform: SceneTransform | undefined, keepUserRotation = false): void {
    const motion = this.#motion;
    const isSameModel = transform?.matrix === this.#transform?.matrix;
    this.#transform = transform;
    if (isSameModel) return;
    this.isEasingEnabled = false;
    const members = [...motion.members];
    // The first element of a group gives it its view, whichever loads first.
    const keepsGroupView = !transform || motion.hasUserChange || members[0] !== this;
    if (keepsGroupView && members.some((member) => member !== this && member.hasModel)) return;
    const { theta, phi } = motion.goal;
    const hasUserRotation = keepUserRotation && motion.hasUserChange;
    this.reset();
    if (hasUserRotation) this.#setUserGoal({ theta, phi });
  }

  /** Sets the goal from all the camera attributes: in a group, those of its first element with a model. */
  reset(options: GoalOptions = { source: 'automatic' }): void {
    const motion = this.#motion;
    motion.hasUserChange = false;
    ([...motion.members].find(({ hasModel }) => hasModel) ?? this).applyAttributes(options);
  }

  applyAttributes(options: GoalOptions): void {
    for (const name of CAMERA_PROPERTIES) this.applyProperty(name, options);
  }

  /** Sets the part of the goal that the property `name` controls. */
  applyProperty(name: CameraProperty, options: GoalOptions = { source: 'automatic' }): void {
    const { cameraOrbit, cameraTarget, fieldOfView } = this.#host;
    const transform = this.#transform;
    const target = cameraTarget && transform ? convertFileToScene(transform, cameraTarget) : null;
    let goal: Partial<OrbitState> = {};
    if (name === 'cameraOrbit') goal = this.#toGoal({ orbit: cameraOrbit });
    else if (name === 'cameraTarget') goal = this.#toGoal({ target });
    else if (name === 'fieldOfView') goal = { fieldOfView: fieldOfView * RADIANS_PER_DEGREE };
    this.#setGoal(goal, options);
  }

  /** Resolves on arrival, or when another move interrupts this one. */
  moveTo(destination: CameraDestination, options: GoalOptions): Promise<void> {
    const motion = this.#motion;
    motion.hasUserChange ||= options.source === 'user';
    this.#setGoal(this.#toGoal(destination), options);
    if (options.isImmediate) motion.moveCount++;
    return motion.waitForArrival();
  }

  /** Rotates the model rightward and downward, in radians. */
  rotate(right: number, down: number): void {
    const { theta, phi } = this.#motion.goal;
    this.#setUserGoal({ theta: theta - right, phi: phi - down });
  }

  /** Moves the model by `x` and `y` in NDC. */
  pan(x: number, y: number): void {
    if (this.#transform) this.setTarget(this.#unprojectAtGoal(this.#transform, -x, -y).point);
  }

  /** Multiplies the distance by `factor`, keeping the point at NDC `x` and `y` fixed on screen. */
  zoom(factor: number, x = 0, y = 0): void {
    if (!this.#transform) return;
    // Zooming toward a point also pans.
    if (!this.#host.controls.includes('pan')) x = y = 0;
    const { goal } = this.#motion;
    const { min, max } = this.#limits;
    const { pose, lens, point } = this.#unprojectAtGoal(this.#transform, x, y);
    const currentZoom = pose.distance / computeFramingDistance(this.#transform, pose.phi, lens);
    // An attribute may have put the camera outside the default limits, where it must not jump.
    const minFactor = (min.zoom ?? min.radius) ? 0 : Math.min(USER_LIMITS.minZoom / currentZoom, 1);
    const maxFactor =
      (max.zoom ?? max.radius) ? Infinity : Math.max(USER_LIMITS.maxZoom / currentZoom, 1);
    const { logZoom } = this.#clamp({
      ...goal,
      logZoom: goal.logZoom + Math.log(clamp(factor, minFactor, maxFactor)),
    });
    this.#setUserGoal({
      logZoom,
      ...this.#limitTarget(lerp(point, pose.target, Math.exp(logZoom - goal.logZoom))),
    });
  }

  /** @param target In scene space. */
  setTarget(target: ReadonlyVector): void {
    this.#setUserGoal(this.#limitTarget(target));
  }

  /** Pans if the user has cut away all that was in view. */
  keepModelInView(): void {
    if (!this.#transform) return;
    const { pose, lens } = this.#computeCamera(this.#motion.goal, this.#transform);
    const allowed = this.#dependencies.constrainPose(undefined, pose, lens);
    if (!allowed) return;
    this.#motion.hasUserChange = true;
    this.#setGoal(toTargetState(allowed.target), { source: 'user' });
  }

  /** Advances easing and auto-rotation, and dispatches `camera-change` if the camera has moved. */
  advance(elapsedMs: number): void {
    if (!elapsedMs) return;
    const motion = this.#motion;
    motion.advance(
      this.#reducedMotion.matches ? Infinity : elapsedMs,
      this.#host.ownerDocument.timeline.currentTime,
    );
    if (this.#reportedMoveCount === motion.moveCount) return;
    this.#reportedMoveCount = motion.moveCount;
    emitEvent(this.#host, 'camera-change', { source: motion.moveSource });
  }

  finishEasing(): void {
    this.#motion.advance(Infinity, undefined);
  }

  /** No frames advance a camera that is off screen, so a move that is awaited would never end. */
  finishEasingIfHidden(): void {
    if (!this.#dependencies.viewport.isVisible) this.finishEasing();
  }

  /** Under reduced motion the next frame jumps to the goal, so that is already the current view. */
  finishEasingIfReduced(): void {
    if (this.#reducedMotion.matches) this.finishEasing();
  }

  computeRotation(seconds: number): number {
    const { autoRotate, rotationPerSecond } = this.#host;
    if (!autoRotate || this.#reducedMotion.matches) return 0;
    const { goal } = this.#motion;
    const theta = goal.theta - rotationPerSecond * RADIANS_PER_DEGREE * seconds;
    return clampOrbit({ ...goal, theta }, this.#limits).theta - goal.theta;
  }

  handleMotionChange(): void {
    if (this.#hadUserChange !== this.hasUserChange) this.#host.requestUpdate();
    this.#hadUserChange = this.hasUserChange;
    this.#dependencies.onChange();
  }

  /** Redraws the rest of the group, whose camera this element's drag or auto-rotation affects. */
  notifyGroup(): void {
    for (const member of this.#motion.members) if (member !== this) member.handleMotionChange();
  }

  /** Returns the current camera for a viewport with the given `aspect`. */
  getCamera(transform: SceneTransform, aspect: number): { pose: CameraPose; lens: Lens } {
    return this.#computeCamera(this.#motion.state, transform, aspect);
  }

  getOrbit(): CameraOrbit {
    const { theta, phi, logZoom, framingWeight } = this.#clamp(this.#motion.state);
    const transform = this.#transform;
    const pose = transform && this.getCamera(transform, this.#dependencies.viewport.aspect).pose;
    const unframedRadius = framingWeight ? 0 : Math.exp(logZoom);
    const radius = pose ? pose.distance * transform.unitLength : unframedRadius;
    const angles = [theta, phi].map((angle) => `${+(angle / RADIANS_PER_DEGREE).toFixed(4)}deg`);
    return {
      theta,
      phi,
      radius,
      zoom: framingWeight ? Math.exp(logZoom) : undefined,
      target: pose ? convertSceneToFile(transform, pose.target) : [0, 0, 0],
      toString: () => `${angles.join(' ')} ${+radius.toPrecision(7) || 'auto'}`,
    };
  }

  get #limits(): OrbitLimits {
    const [min, max] = [this.#host.minCameraOrbit, this.#host.maxCameraOrbit].map((text) =>
      parseOrbit(text ?? 'auto')!,
    );
    return { min, max };
  }

  /** The first element to join a group gives it its view. */
  #joinGroup(name: string): void {
    const { groups } = this.#dependencies;
    if (name === this.#groupName) return;
    const previous = this.#motion;
    previous.members.delete(this);
    if (!previous.members.size) groups.delete(this.#groupName);
    const copyMotion = (): OrbitMotion => {
      const motion = new OrbitMotion();
      motion.hasUserChange = previous.hasUserChange;
      motion.setGoal(previous.goal, { source: 'automatic', isImmediate: true });
      return motion;
    };
    if (!previous.members.size) previous.advance(Infinity, undefined);
    this.#motion = name ? getOrCreate(groups, name, copyMotion) : copyMotion();
    this.#motion.members.add(this);
    this.#groupName = name;
    this.#reportedMoveCount = this.#motion.moveCount;
    this.handleMotionChange();
  }

  #toGoal({ orbit, target }: CameraDestination): Partial<OrbitState> {
    const targetGoal = target !== undefined && toTargetState(target ?? ORIGIN);
    if (orbit === undefined) return { ...targetGoal };
    const {
      theta = DEFAULT_ORBIT.theta,
      phi = DEFAULT_ORBIT.phi,
      zoom = 1,
      radius,
    } = parseOrbit(orbit ?? 'auto')!;
    return {
      ...targetGoal,
      // The camera eases along the shorter arc.
      theta: unwrapTheta(
        theta,
        this.isEasingEnabled ? this.#motion.state.theta : theta,
        this.#limits,
      ),
      phi,
      logZoom: Math.log(radius ? radius / (this.#transform?.unitLength ?? 1) : zoom),
      framingWeight: radius ? 0 : 1,
    };
  }

  #limitTarget(target: ReadonlyVector): Partial<OrbitState> {
    const maxDistance =
      USER_LIMITS.maxTargetDistance * (1 + (this.#transform?.explosion?.factor ?? 0));
    return toTargetState(scale(target, clamp(maxDistance / getLength(target))));
  }

  #getLens({ fieldOfView }: OrbitState, aspect: number): Lens {
    return {
      tanHalfFov: Math.tan(fieldOfView / 2),
      aspect,
      isOrthographic: this.#host.projection === 'orthographic',
    };
  }

  #clamp(
    state: OrbitState,
    transform = this.#transform,
    aspect = this.#dependencies.viewport.aspect,
  ): OrbitState {
    const units = transform && {
      fileUnit: 1 / transform.unitLength,
      getFramingDistance: (clamped: OrbitState) =>
        computeFramingDistance(transform, clamped.phi, this.#getLens(clamped, aspect)),
    };
    return clampOrbit(state, this.#limits, units);
  }

  /** The state is clamped too, as easing, a resize or another element of the group can exceed the limits. */
  #computeCamera(
    state: OrbitState,
    transform: SceneTransform,
    aspect = this.#dependencies.viewport.aspect,
  ) {
    const lens = this.#getLens(state, aspect);
    return { pose: computePose(this.#clamp(state, transform, aspect), transform, lens), lens };
  }

  /** Returns the goal camera, and its point at NDC `x` and `y` at the depth of its target. */
  #unprojectAtGoal(transform: SceneTransform, x: number, y: number) {
    const { pose, lens } = this.#computeCamera(this.#motion.goal, transform);
    return { pose, lens, point: unproject(computeView(pose, lens, 1), x, y, pose.target) };
  }

  #setUserGoal(change: Partial<OrbitState>): void {
    const motion = this.#motion;
    let goal = this.#clamp({ ...motion.goal, ...change });
    if (this.#transform) {
      const { pose, lens } = this.#computeCamera(goal, this.#transform);
      const allowed = this.#dependencies.constrainPose(
        this.#computeCamera(motion.goal, this.#transform).pose,
        pose,
        lens,
      );
      if (!allowed) return;
      goal = {
        ...goal,
        ...toTargetState(allowed.target),
        logZoom: goal.logZoom + Math.log(allowed.distance / pose.distance),
      };
    }
    motion.hasUserChange ||= Object.entries(goal).some(
      ([key, value]) => value !== motion.goal[key as keyof OrbitState],
    );
    this.#setGoal(goal, { source: 'user' });
  }

  #setGoal(change: Partial<OrbitState>, options: GoalOptions): void {
    const isImmediate =
      options.isImmediate || !this.isEasingEnabled || !this.#dependencies.viewport.isVisible;
    this.#motion.setGoal(this.#clamp({ ...this.#motion.goal, ...change }), {
      ...options,
      isImmediate,
    });
  }
}
