import { frameDimensions } from '../../features/annotations/dimensions.ts';
import type { InspectionController } from '../../features/inspection.ts';
import { WHITE, type Color } from '../../model/color.ts';
import type { Model, UpAxis } from '../../model/model.ts';
import { computeCameraAxes, computeView } from '../../scene/camera.ts';
import { getDrawList } from '../../scene/draw-list.ts';
import {
  createEnvironment,
  createSunLight,
  DEFAULT_AMBIENT_COLOR,
} from '../../scene/environment.ts';
import { computeBoundingRadius } from '../../scene/group-bounds.ts';
import {
  computeMarkerRadius,
  computeRadiance,
  convertLightToScene,
  createStudioLights,
  type Light,
  type LightDescriptor,
} from '../../scene/lights.ts';
import { getSceneTransform, type SceneTransform } from '../../scene/scene-transform.ts';
import type { RenderSettings, Scene, ViewportSize } from '../../scene/scene.ts';
import { memoize } from '../../util/cache.ts';
import { ColorResolver } from '../css/color-resolver.ts';
import { PartStyleReader } from '../css/part-styles.ts';
import type { ModelAttributes } from '../model-attributes.ts';
import type { CameraController } from './camera-controller.ts';
import type { ChildrenController } from './children-controller.ts';
import type { EnvironmentController } from './environment-controller.ts';

const TRANSPARENT: Color = [0, 0, 0, 0];
const getDimensionedTransform = memoize(frameDimensions);

/** Combines the model, attributes, children, CSS and camera into a `Scene`. */
export class SceneController {
  readonly parts: PartStyleReader;
  readonly #host: ModelAttributes;
  readonly #camera: CameraController;
  readonly #children: ChildrenController;
  readonly #environment: EnvironmentController;
  readonly #colors: ColorResolver;
  #model?: Model;
  #inspection?: InspectionController;

  constructor(
    host: ModelAttributes,
    camera: CameraController,
    children: ChildrenController,
    environment: EnvironmentController,
    onChange: () => void,
  ) {
    this.#host = host;
    this.#camera = camera;
    this.#children = children;
    this.#environment = environment;
    this.parts = new PartStyleReader(host, onChange);
    this.#colors = new ColorResolver(onChange);
  }

  get model(): Model | undefined {
    return this.#model;
  }

  /** They must be in the host's shadow tree. */
  get probeContainers(): HTMLElement[] {
    return [this.parts.container, this.#colors.container];
  }

  setModel(model: Model | undefined, inspection?: InspectionController): void {
    const replacesPreview = !!this.#model && !!model;
    this.#model = model;
    this.#inspection = inspection;
    this.frameModel(replacesPreview);
  }

  getUpAxis(model: Model): UpAxis {
    return this.#host.up === 'auto' ? model.up : this.#host.up;
  }

  /** Updates the camera's framing, and resets it if the model or its up axis has changed. */
  frameModel(keepUserRotation = false): void {
    this.#camera.setTransform(this.#model && this.#getTransform(this.#model), keepUserRotation);
  }

  composeScene(model: Model, size: ViewportSize, opacityMasks: Scene['opacityMasks'] = []): Scene {
    const { mesh } = model;
    const transform = this.#getTransform(model);
    const cssStyles = this.parts.readStyles();
    const partStyles = this.#inspection?.applyToStyles(cssStyles, transform) ?? cssStyles;
    const settings = this.#readSettings();

    const { pose, lens } = this.#camera.getCamera(transform, size.width / size.height);
    const cameraAxes = computeCameraAxes(pose.theta, pose.phi);
    const lighting = this.#readLighting(settings, (light) =>
      convertLightToScene(light, transform, cameraAxes),
    );
    this.#colors.removeUnusedProbes();
    const draws = getDrawList(model, mesh, partStyles);
    const boundingRadius = computeBoundingRadius(model, draws, transform.unitLength);
    const markerRadius = settings.hasLightMarkers ? computeMarkerRadius(lighting.lights) : 0;
    const view = computeView(
      pose,
      lens,
      Math.max(boundingRadius, markerRadius, transform.outerRadius),
    );
    return {
      model,
      mesh,
      transform,
      partStyles,
      opacityMasks,
      boundingRadius,
      ...this.#inspection?.getLayers(model, partStyles, transform),
      view,
      ...lighting,
      settings,
      size,
    };
  }

  #getTransform(model: Model): SceneTransform {
    const upright = getSceneTransform(model.mesh, this.getUpAxis(model));
    const framed = this.#host.dimensions ? getDimensionedTransform(upright) : upright;
    return this.#inspection?.applyToTransform(framed) ?? framed;
  }

  #readSettings(): RenderSettings {
    const host = this.#host;
    const colors = this.#colors;
    const hasOwnLights = this.#children.lights.length > 0;
    const automaticShading = hasOwnLights && !host.environmentImage ? 'blinn-phong' : 'pbr';
    const impliedGround = host.shadowIntensity ? TRANSPARENT : undefined;
    return {
      shading: host.shading === 'auto' ? automaticShading : host.shading,
      normalMode: host.normals,
      cullFace: host.cullFace,
      isTwoSided: host.twoSided ?? !hasOwnLights,
      hasWireframe: host.wireframe,
      hasShadow: host.shadow,
      hasOwnLights,
      hasLightMarkers: host.lightMarker,
      exposure: host.exposure,
      toneMapping: host.toneMapping,
      occlusionIntensity: host.occlusionIntensity,
      shadowIntensity: host.shadowIntensity ?? 1,
      shadowSoftness: host.shadowSoftness,
      ambientColor: colors.resolve(host.ambientColor) ?? DEFAULT_AMBIENT_COLOR,
      groundColor: host.ground === 'none' ? impliedGround : colors.resolve(host.ground),
      baseColor: colors.resolve(host.color),
      backColor: colors.resolve(host.backColor),
      specularColor: colors.resolve(host.specularColor),
      shininess: host.shininess ?? undefined,
      sectionColor: colors.resolve(host.sectionColor),
      edgeColor: colors.resolve(host.edgeColor),
    };
  }

  #readLighting(
    { shading, ambientColor }: RenderSettings,
    convertLight: (light: LightDescriptor) => Light,
  ): Pick<Scene, 'lights' | 'studioRadiance' | 'environment'> {
    const { lightColor, lightIntensity, lightPosition } = this.#host;
    const resolveColor = (css: string): Color => this.#colors.resolve(css) ?? WHITE;
    const ownLights = this.#children.lights.map((light) =>
      convertLight({ ...light, color: resolveColor(light.color) }),
    );
    const color = resolveColor(lightColor);
    // With `light-position`, these attributes describe that light alone.
    const radiance = lightPosition ? WHITE : computeRadiance(color, lightIntensity);
    const { panorama } = this.#environment;
    if (panorama && shading === 'pbr') {
      const environment = createEnvironment(panorama, ambientColor, radiance);
      return { environment, lights: [...ownLights, createSunLight(panorama, radiance)] };
    }
    if (ownLights.length) return { lights: ownLights };
    return {
      studioRadiance: radiance,
      lights: createStudioLights(color, lightIntensity).map(convertLight),
    };
  }
}
