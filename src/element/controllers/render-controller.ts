import { HotspotController } from '../../features/hotspots.ts';
import { InspectionController } from '../../features/inspection.ts';
import { LodController } from '../../features/lod/lod-controller.ts';
import { isRefinable, RefinementController } from '../../features/refinement.ts';
import { TextureOverrideController } from '../../features/texture-overrides.ts';
import { getMeshVariant } from '../../geometry/mesh-variants.ts';
import { createPreviewModel, type Model } from '../../model/model.ts';
import type { ModelWarning } from '../../model/warnings.ts';
import { FrameScheduler, type FrameClient } from '../../render/frame-scheduler.ts';
import type { RenderOptions } from '../../render/render-device.ts';
import { createWarmupMesh, WARMUP_OWNER } from '../../render/warmup-mesh.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { SharedModel } from '../../runtime/shared-model.ts';
import type { Scene, ViewportSize } from '../../scene/scene.ts';
import type { ModelParts } from '../css/part-styles.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import { getOwnerWindow } from '../owner-window.ts';
import type { AnnotationController } from './annotation-controller.ts';
import type { CameraController } from './camera-controller.ts';
import type { ChildrenController } from './children-controller.ts';
import { PrintController } from './print-controller.ts';
import type { SceneController } from './scene-controller.ts';
import type { ViewportController } from './viewport-controller.ts';

interface Dependencies {
  viewport: ViewportController;
  camera: CameraController;
  children: ChildrenController;
  scene: SceneController;
  annotations: AnnotationController;
}

/** The features that hold state for the current model. */
interface ModelFeatures {
  lod: LodController;
  hotspots: HotspotController;
  refinement: RefinementController;
  inspection: InspectionController;
  textures: TextureOverrideController;
}

/** After `beginAdjustment`, frames stay interactive for this long. */
const ADJUSTMENT_MS = 250;

/** Renders the host's scene to its canvas, when the frame scheduler asks. */
export class RenderController implements FrameClient {
  readonly #host: ModelAttributes;
  readonly #runtime: Runtime;
  readonly #dependencies: Dependencies;
  readonly #printing: PrintController;
  readonly #scheduler = new FrameScheduler(this);
  /** Absent without a model, and for a preview. */
  #features?: ModelFeatures;
  /** Whether the canvas has a frame of the current model. */
  #hasFrame = false;
  #adjustmentEndTime = 0;

  constructor(host: ModelAttributes, runtime: Runtime, dependencies: Dependencies) {
    this.#host = host;
    this.#runtime = runtime;
    this.#dependencies = dependencies;
    const { viewport } = dependencies;
    this.#printing = new PrintController(host, {
      getPrintScene: () =>
        viewport.hasArea && !(viewport.isVisible && this.#hasFrame)
          ? this.captureScene()
          : undefined,
      renderSynchronously: (scene) => {
        runtime.renderer.renderSynchronously(scene, viewport.canvas!, {
          occlusion: this.#features?.refinement.maps,
        });
        this.#annotate(scene);
      },
      handleAfterPrint: () => this.handleViewportChange(),
    });
  }

  get hasModel(): boolean {
    return !!this.#dependencies.scene.model;
  }

  /** Displays `model`. Resolves after its first frame, or at once if the host is off screen. */
  async showModel(
    model: Model,
    entry: SharedModel,
    onWarning: (warning: ModelWarning) => void,
  ): Promise<ModelParts> {
    const { scene, viewport, children } = this.#dependencies;
    const runtime = this.#runtime;
    const meshFeatures = (scene.model?.mesh === model.mesh && this.#features) || {
      lod: new LodController(runtime, model.mesh, entry.geometrySignal),
      hotspots: new HotspotController(),
      refinement: new RefinementController(runtime, entry.geometrySignal),
      inspection: new InspectionController(runtime, model, this.#host, entry.geometrySignal, () => {
        scene.frameModel();
        this.invalidate();
      }),
    };
    const { credentials } = entry.source;
    const textures = new TextureOverrideController(runtime, model, {
      owner: entry,
      credentials,
      onWarning,
      onChange: () => this.invalidate(),
    });
    this.#setModel(model, { ...meshFeatures, textures });
    const parts = scene.parts.createParts(model);
    await this.prepareScene();
    viewport.measureNow();
    await this.#scheduler.renderNow();
    const undrawnScene = !this.#hasFrame && viewport.hasArea && this.getScene();
    if (undrawnScene) {
      await this.#printing.prepare(undrawnScene);
      await meshFeatures.hotspots.update(undrawnScene, children.hotspots);
    }
    return parts;
  }

  /** Displays `model` without parts, hotspots or a level of detail. */
  showPreview(model: Model): void {
    this.#setModel(model);
  }

  clear(): void {
    this.#setModel(undefined);
    this.#freeCanvas();
  }

  /** Renders a degenerate mesh with the host's settings, so that the driver compiles its shaders. */
  async warmUp(triangleCount: number): Promise<void> {
    const { viewport, scene } = this.#dependencies;
    const { renderer } = this.#runtime;
    viewport.measureNow();
    if (!viewport.isVisible || this.hasModel) return;
    const model = createPreviewModel(createWarmupMesh());
    try {
      await renderer.retain(model, WARMUP_OWNER);
      await this.#renderScene(scene.composeScene(model, viewport.size), { triangleCount });
    } catch {
      // The model's own frame reports the same error.
    } finally {
      renderer.release(model);
    }
  }

  invalidate(): void {
    this.#scheduler.invalidate();
  }

  /** Marks a change as one of a series, such as the moves of a slider, which is drawn like a drag. */
  beginAdjustment(): void {
    if (this.#hasFrame) this.#adjustmentEndTime = performance.now() + ADJUSTMENT_MS;
  }

  /** Resolves when the textures and analyses that the CSS and the attributes ask for are ready. */
  async prepareScene(): Promise<void> {
    const { parts } = this.#dependencies.scene;
    parts.invalidate();
    await Promise.all([
      this.#features?.textures.update(parts.readStyles()),
      this.#features?.inspection.prepare(),
    ]);
    if (this.#host.section && this.getScene()) await this.#features?.inspection.waitForCaps();
  }

  handleViewportChange(): void {
    const { scene, viewport, camera } = this.#dependencies;
    camera.finishEasingIfHidden();
    if (viewport.isNear === false) this.#freeCanvas();
    this.#runtime.renderer.updateResidency();
    scene.parts.invalidate();
    this.#scheduler.resetAndInvalidate();
  }

  /** Restores full detail, and resumes auto-rotation. */
  handleDragEnd(): void {
    if (this.#scheduler.state === 'interactive' || this.#dependencies.camera.isMoving)
      this.invalidate();
  }

  /** Returns the current scene, or undefined without a model. */
  getScene(size = this.#dependencies.viewport.size): Scene | undefined {
    const { scene } = this.#dependencies;
    const model = this.#features?.textures.model ?? scene.model;
    return model && scene.composeScene(model, size, this.#runtime.renderer.getOpacityMasks(model));
  }

  /** Like `getScene`, but includes the CSS changes whose events have not fired yet. */
  captureScene(size?: ViewportSize): Scene | undefined {
    this.#dependencies.scene.parts.invalidate();
    return this.getScene(size);
  }

  async renderSnapshot(size: ViewportSize, canvas: HTMLCanvasElement): Promise<void> {
    await this.prepareScene();
    const scene = this.getScene(size);
    if (!scene) throw new Error('toBlob requires a loaded model.');
    const refinement = isRefinable(scene) && this.#features?.refinement;
    await (refinement
      ? refinement.renderSnapshot(scene, canvas)
      : this.#renderScene(scene, { canvas, waitForGpu: true }));
    this.#dependencies.annotations.paint(scene, canvas, true);
  }

  // The members of FrameClient.

  get canRender(): boolean {
    const { isVisible, isNear, hasArea } = this.#dependencies.viewport;
    // One frame ahead of time keeps the canvas from scrolling in blank.
    return this.hasModel && (isVisible || (!!isNear && hasArea && !this.#hasFrame));
  }

  get isDragging(): boolean {
    return this.#dependencies.camera.isDragging;
  }

  advance(elapsedMs: number): boolean {
    const { camera, scene } = this.#dependencies;
    camera.advance(elapsedMs);
    return scene.parts.updateStyles() || camera.isMoving || this.#isAdjusting;
  }

  requestAnimationFrame(callback: () => void): void {
    getOwnerWindow(this.#host).requestAnimationFrame(callback);
  }

  async render(state: 'interactive' | 'refining'): Promise<void> {
    const { viewport, camera, children } = this.#dependencies;
    const scene = this.getScene();
    if (!scene) return;
    const features = this.#features;
    const { lod, hotspots, refinement, textures, inspection } = features ?? {};
    void inspection?.prepare();
    void textures?.update(scene.partStyles);
    const lodMesh = state === 'interactive' ? lod?.lodMesh : undefined;
    const isTimed = !lodMesh && !!lod?.shouldTimeFrame(state === 'interactive');
    const durationMs = await this.#renderScene(
      { ...scene, mesh: lodMesh ?? scene.mesh },
      {
        canvas: viewport.canvas!,
        waitForGpu: isTimed || !this.#hasFrame,
        // A level of detail means that the GPU is slow, and physical shading costs by the pixel.
        quality: lodMesh && isRefinable(scene) ? 'draft' : undefined,
        occlusion: refinement?.maps,
        isUserInput: camera.hasUserInput || this.#isAdjusting,
        onDraw: () => this.#annotate(scene),
      },
    );
    // The model can be removed, replaced or scrolled away while its frame is rendered.
    if (!this.hasModel || viewport.isNear === false) return this.#freeCanvas();
    if (features !== this.#features) return;
    this.#hasFrame = true;
    camera.isEasingEnabled = true;
    if (isTimed && lod?.recordFrameTime(durationMs)) this.invalidate();
    if (state === 'interactive' && isRefinable(scene) && !this.#isAdjusting)
      void refinement?.updateVolume(scene);
    await hotspots?.update(scene, children.hotspots);
  }

  async refine(signal: AbortSignal): Promise<void> {
    const { isVisible, canvas } = this.#dependencies.viewport;
    const scene = isVisible && this.getScene();
    if (scene && isRefinable(scene))
      await this.#features?.refinement.refine(scene, canvas!, signal, (converged) =>
        this.#dependencies.annotations.paint(scene, converged),
      );
  }

  get #isAdjusting(): boolean {
    return performance.now() < this.#adjustmentEndTime;
  }

  #annotate(scene: Scene): void {
    const { annotations, viewport } = this.#dependencies;
    if (!this.#features) return;
    annotations.paint(scene, viewport.canvas!);
    annotations.updateLabels(scene);
  }

  #setModel(model: Model | undefined, features?: ModelFeatures): void {
    const { scene, annotations } = this.#dependencies;
    if (features?.refinement !== this.#features?.refinement) {
      this.#features?.refinement.reset();
      annotations.clearMeasurement();
      annotations.updateLabels(undefined);
    }
    this.#features?.textures.dispose();
    this.#features = features;
    this.#hasFrame = false;
    if (!features) scene.parts.removeParts();
    scene.setModel(model, features?.inspection);
    this.#scheduler.resetAndInvalidate();
  }

  #freeCanvas(): void {
    const { canvas } = this.#dependencies.viewport;
    this.#hasFrame = false;
    this.#features?.refinement.reset();
    if (canvas) canvas.width = canvas.height = 1;
  }

  /** Returns the frame's duration in ms. */
  async #renderScene(scene: Scene, options: RenderOptions): Promise<number> {
    const { normalMode, hasWireframe } = scene.settings;
    const mesh = await getMeshVariant(scene.mesh, normalMode, hasWireframe);
    return this.#runtime.renderer.render({ ...scene, mesh }, options);
  }
}
