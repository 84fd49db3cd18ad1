import type { PropertyValues, TemplateResult } from 'lit';
import { property } from 'lit/decorators/property.js';
import { exportGlb, type ExportOptions } from '../features/export-glb.ts';
import {
  pickSurface,
  projectPosition,
  type PickResult,
  type ProjectResult,
} from '../features/picking.ts';
import { createSnapshot, type SnapshotOptions } from '../features/snapshot.ts';
import { constrainPose } from '../features/view-constraint.ts';
import type { ResolveUrl } from '../io/url-resolver.ts';
import { DEFAULT_TEXTURE_BUDGET } from '../render/renderer.ts';
import { Runtime } from '../runtime/runtime.ts';
import { parseOrbit } from '../scene/orbit.ts';
import { convertFileToScene } from '../scene/scene-transform.ts';
import { parseVector } from '../util/parse-values.ts';
import { ActionController } from './controllers/action-controller.ts';
import { AnnotationController } from './controllers/annotation-controller.ts';
import {
  CameraController,
  isCameraProperty,
  type CameraOrbit,
} from './controllers/camera-controller.ts';
import { ChildrenController } from './controllers/children-controller.ts';
import { EnvironmentController } from './controllers/environment-controller.ts';
import { KeyboardController } from './controllers/keyboard-controller.ts';
import { LabelController } from './controllers/label-controller.ts';
import { LoadController, type ModelInfo } from './controllers/load-controller.ts';
import { PointerController } from './controllers/pointer-controller.ts';
import { RenderController } from './controllers/render-controller.ts';
import { SceneController } from './controllers/scene-controller.ts';
import { ViewportController } from './controllers/viewport-controller.ts';
import { WheelController } from './controllers/wheel-controller.ts';
import { registerMaterialProperties } from './css/material-style.ts';
import type { AddEventListener } from './events.ts';
import { DEFAULT_MESSAGES, type Messages } from './messages.ts';
import { ModelAttributes } from './model-attributes.ts';
import { getOwnerWindow } from './owner-window.ts';
import { styles } from './styles.ts';
import { renderTemplate } from './template.ts';

const runtime = new Runtime();

export interface SetCameraOptions {
  /** As for `camera-orbit`, or a result of `getCameraOrbit`. If it is absent, the orbit stays. */
  orbit?: string | CameraOrbit;
  /** In file space, or `auto`. If it is absent, the target stays. */
  target?: string | readonly number[];
  /** Jumps, rather than eases. */
  immediate?: boolean;
}

/** Converts a point that a script gives as an array or as text. */
function toPoint(name: string, value: string | ArrayLike<number>): readonly number[] {
  const point = parseVector(typeof value === 'string' ? value : Array.from(value).join(' '));
  if (!point)
    throw new TypeError(`${name} must be three numbers, not "${String(value as string)}".`);
  return point;
}

/**
 * Renders an OBJ, glTF, PLY or STL model, with lighting and orbit controls.
 *
 * @tag lit-model
 *
 * @fires {ProgressEvent} progress - Part of the model's file has arrived.
 * @fires {Event} load - The whole model, with its textures, is ready and, if on screen, drawn.
 * @fires {ModelErrorEvent} error - Nothing can be shown. `event.error` has a `code` and a `message`.
 * @fires {ModelWarningEvent} warning - Something was skipped or repaired. It has a `code` and a `message`.
 * @fires {CameraChangeEvent} camera-change - The camera moved. `event.source` is `user` or `automatic`.
 * @fires {LightChangeEvent} light-change - The user dragged `event.light` to `event.position`.
 * @fires {MeasureEvent} measure - The user measured `event.distance` from `event.start` to `event.end`, in file space.
 * @fires {SectionChangeEvent} section-change - The user changed `section` through the toolbar.
 *
 * @slot poster - Replaces the poster image.
 * @slot progress - Replaces the progress bar.
 * @slot error - Replaces the error message.
 * @slot hotspot - Children that follow their `data-position` on the model. Any slot name that starts with `hotspot` will do. Activating one moves the camera to its `data-camera-orbit` and `data-camera-target`.
 *
 * @csspart canvas - The rendered image.
 * @csspart poster - The poster image.
 * @csspart progress - The progress bar.
 * @csspart error - The error message.
 * @csspart toolbar - The toolbar.
 * @csspart button - Every button of the toolbar. Each is also `button-` plus `reset`, `zoom-in`, `zoom-out`, `fullscreen`, `measure` or `section`.
 * @csspart slider - The toolbar's section slider.
 * @csspart hint - The hint of `interaction-prompt` and `measure`.
 * @csspart label - Every label of `dimensions` and `measure`.
 * @csspart material - Every material of the model. Each is also `material-` plus its name.
 * @csspart group - Every group of the model. Each is also `group-` plus its name.
 *
 * @cssproperty --lit-model-metallic - From 0 to 1. Replaces the file's value, on a material part or on the element.
 * @cssproperty --lit-model-roughness - From 0 to 1. Replaces the file's value, on a material part or on the element.
 *
 * @cssstate loading - A model is loading.
 * @cssstate loaded - The model is displayed.
 * @cssstate error - The model could not be shown.
 */
export class LitModel extends ModelAttributes {
  /** @internal */
  static override styles = styles;
  /** @internal */
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };

  /** The text of every element that has no `messages` of its own. Change it before they render. */
  static defaultMessages: Messages = DEFAULT_MESSAGES;

  /** The directory of the files that are fetched on demand. `null` means beside the script. */
  static get decoderBaseUrl(): string | null {
    return runtime.assets.baseUrl;
  }

  static set decoderBaseUrl(url: string | URL | null | undefined) {
    runtime.assets.baseUrl = url ? String(url) : null;
  }

  /** The bytes of GPU memory for the textures of the whole page. The default is 512 MiB. */
  static get textureBudget(): number {
    return runtime.renderer.textureBudget;
  }

  static set textureBudget(byteCount: number | null | undefined) {
    runtime.renderer.textureBudget =
      Number(byteCount) > 0 ? Number(byteCount) : DEFAULT_TEXTURE_BUDGET;
    runtime.renderer.updateResidency();
  }

  /**
   * `(reference, url) => URL | string | null` chooses the address of each library, buffer and texture, and
   * may be async. `null` fetches nothing from `url`.
   */
  @property({ attribute: false }) accessor resolveUrl: ResolveUrl | null | undefined;

  /** Replaces some or all of the visible and spoken text. */
  @property({ attribute: false }) accessor messages: Partial<Messages> | null | undefined;

  /** @ignore */
  declare addEventListener: AddEventListener<this>;
  /** @ignore */
  declare removeEventListener: AddEventListener<this>;

  readonly #invalidate = (): void => this.#rendering.invalidate();
  readonly #internals = this.attachInternals();
  readonly #viewport = new ViewportController(this, () => this.#rendering.handleViewportChange());
  readonly #camera: CameraController = new CameraController(this, {
    viewport: this.#viewport,
    groups: runtime.cameraGroups,
    constrainPose: (previous, next, lens) => {
      const scene = this.#rendering.getScene();
      return scene ? constrainPose(scene, previous, next, lens) : next;
    },
    onChange: this.#invalidate,
  });
  readonly #annotations = new AnnotationController(this, () => this.#messages, this.#invalidate);
  readonly #children = new ChildrenController(this, this.#invalidate);
  readonly #environment = new EnvironmentController(this, runtime, () =>
    this.#loading.handleEnvironmentChange(),
  );
  readonly #scene = new SceneController(
    this,
    this.#camera,
    this.#children,
    this.#environment,
    this.#invalidate,
  );
  readonly #rendering: RenderController = new RenderController(this, runtime, {
    viewport: this.#viewport,
    camera: this.#camera,
    children: this.#children,
    scene: this.#scene,
    annotations: this.#annotations,
  });
  readonly #loading: LoadController = new LoadController(this, runtime, {
    viewport: this.#viewport,
    scene: this.#scene,
    environment: this.#environment,
    rendering: this.#rendering,
    states: this.#internals.states,
  });
  readonly #label = new LabelController(this, this.#internals);
  readonly #actions = new ActionController(this, {
    camera: this.#camera,
    children: this.#children,
    annotations: this.#annotations,
    rendering: this.#rendering,
  });
  readonly #inputDependencies = {
    viewport: this.#viewport,
    camera: this.#camera,
    children: this.#children,
    actions: this.#actions,
    annotations: this.#annotations,
    rendering: this.#rendering,
  };
  readonly #pointer = new PointerController(this, this.#inputDependencies);

  constructor() {
    super();
    this.addEventListener(
      'keydown',
      new KeyboardController(this, this.#inputDependencies).onKeyDown,
    );
    new WheelController(this, this.#inputDependencies).addListeners();
  }

  get #messages(): Messages {
    return { ...LitModel.defaultMessages, ...this.messages };
  }

  /** The format, counts, bounds, groups, materials and warnings of the loaded model, or `null`. */
  get model(): ModelInfo | null {
    return this.#loading.info;
  }

  /** Resolves to `model` once the current source has loaded, or rejects with its error. */
  get ready(): Promise<ModelInfo> {
    return this.#loading.ready;
  }

  /** Shows local files in place of `src`: a model with the files that it refers to, or a zip. Returns `ready`. */
  load(files: Blob | Iterable<Blob>): Promise<ModelInfo> {
    this.#loading.setFiles(Symbol.iterator in files ? [...files] : [files]);
    return this.ready;
  }

  /** The `position`, `normal`, `group` and `material` of what shows at a point of the window, or `null`. */
  async pick(clientX: number, clientY: number): Promise<PickResult | null> {
    await this.#rendering.prepareScene();
    const scene = this.model && this.#rendering.getScene();
    return scene ? pickSurface(scene, ...this.#viewport.convertToNdc(clientX, clientY)) : null;
  }

  /** The `clientX`, `clientY` and `isVisible` of a point in file space: the inverse of `pick`. */
  async project(position: string | ArrayLike<number>): Promise<ProjectResult> {
    const point = toPoint('position', position);
    await this.#waitForModel();
    await this.#rendering.prepareScene();
    const scene = this.#rendering.getScene();
    if (!scene) throw new Error('project requires a loaded model.');
    const { x, y, isVisible } = await projectPosition(scene, point);
    return { ...this.#viewport.convertToClient(x, y), isVisible };
  }

  /** A converged image of the current view. Takes `type`, `quality`, `width` and `height`. */
  async toBlob(options: SnapshotOptions = {}): Promise<Blob> {
    await this.#waitForModel();
    await this.#environment.waitUntilLoaded();
    return createSnapshot(options, this.#viewport.size, (size, canvas) =>
      this.#rendering.renderSnapshot(size, canvas),
    );
  }

  /** The loaded model as one compressed GLB, upright. Takes `maxTriangles` and `maxTextureSize`. */
  async exportGlb(options: ExportOptions = {}): Promise<Blob> {
    await this.#waitForModel();
    const model = this.#loading.loadedModel;
    if (!model) throw new Error('exportGlb requires a loaded model.');
    return exportGlb(runtime, model, this.#scene.getUpAxis(model), options);
  }

  /** The camera's `theta`, `phi`, `radius`, `zoom` and `target`. Its `toString()` is a value for `camera-orbit`. */
  getCameraOrbit(): CameraOrbit {
    return this.#camera.getOrbit();
  }

  /** Moves the view to `orbit` and `target`, at once if `immediate`. Resolves on arrival or interruption. */
  async setCamera({ orbit, target, immediate }: SetCameraOptions = {}): Promise<void> {
    const orbitText = orbit?.toString();
    if (orbitText !== undefined && !parseOrbit(orbitText))
      throw new TypeError(`orbit must be "theta phi radius", not "${orbitText}".`);
    const point = target === undefined || target === 'auto' ? undefined : toPoint('target', target);
    if (!this.model) await this.#waitForModel();
    const transform = this.#rendering.getScene()?.transform;
    const sceneTarget = point && transform ? convertFileToScene(transform, point) : null;
    const destination = {
      orbit: orbitText,
      target: target === undefined ? undefined : sceneTarget,
    };
    await this.#camera.moveTo(destination, { source: 'automatic', isImmediate: immediate });
  }

  /** Returns the camera to where the attributes put it. */
  resetCamera(): void {
    this.#camera.reset();
  }

  /** @internal */
  override handleAssignment(name: keyof ModelAttributes): void {
    if (name === 'src') this.#loading.setFiles(undefined);
    else if (name === 'mtl' || name === 'crossOrigin') this.#loading.invalidateSource();
    else if (name === 'up' || name === 'explode' || name === 'dimensions') this.#scene.frameModel();
    else if (name === 'autoRotate' || name === 'rotationPerSecond') this.#camera.notifyGroup();
    else if (isCameraProperty(name)) this.#camera.applyProperty(name);
    if (name === 'section' || name === 'explode') this.#rendering.beginAdjustment();
    // The next frame reads all other properties.
    this.#invalidate();
  }

  async #waitForModel(): Promise<void> {
    if (this.isConnected) await this.updateComplete;
    if (this.#loading.status !== 'idle') await this.ready;
    this.#viewport.measureNow();
    this.#camera.finishEasingIfReduced();
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    registerMaterialProperties(getOwnerWindow(this));
  }

  /** @internal A constructed style sheet belongs to one document, so a move drops it. */
  adoptedCallback(): void {
    const view = this.ownerDocument.defaultView;
    if (!view || !this.shadowRoot) return;
    const sheet = new view.CSSStyleSheet();
    sheet.replaceSync(styles.cssText);
    this.shadowRoot.adoptedStyleSheets = [sheet];
  }

  /** @internal */
  protected override createRenderRoot(): ShadowRoot {
    if (this.ownerDocument === document) return super.createRenderRoot() as ShadowRoot;
    // Lit's shared style sheet cannot be adopted in another document.
    const root = this.attachShadow(LitModel.shadowRootOptions);
    this.adoptedCallback();
    return root;
  }

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('resolveUrl')) this.#loading.invalidateSource();
    if (changed.has('messages')) this.#invalidate();
  }

  /** @internal */
  protected override render(): TemplateResult {
    return renderTemplate(this, {
      messages: this.#messages,
      actions: this.#actions,
      annotations: this.#annotations,
      loading: this.#loading,
      label: this.#label,
      children: this.#children,
      pointer: this.#pointer,
      probeContainers: this.#scene.probeContainers,
    });
  }
}
