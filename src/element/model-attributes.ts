import { NORMAL_MODES, type NormalMode } from '../geometry/mesh-variants.ts';
import { UP_AXES, type UpAxis } from '../model/model.ts';
import { LIGHT_SPACES, LIGHT_TYPES, type LightSpace, type LightType } from '../scene/lights.ts';
import {
  CULL_FACES,
  SHADING_MODES,
  TONE_MAPPINGS,
  type CullFace,
  type ShadingMode,
  type ToneMapping,
} from '../scene/scene.ts';
import { attribute, AttributeElement } from './attributes/attribute-element.ts';
import {
  autoBooleanConverter,
  createAngleConverter,
  booleanConverter,
  colorConverter,
  edgeAngleConverter,
  fractionConverter,
  orbitLimitConverter,
  promptConverter,
  sectionConverter,
  groundConverter,
  createKeywordListConverter,
  createKeywordConverter,
  nonNegativeConverter,
  orbitConverter,
  rangeConverter,
  stringConverter,
  vectorConverter,
} from './attributes/converters.ts';

const CONTROLS = ['orbit', 'zoom', 'pan'] as const;
const TOOLS = ['reset', 'zoom', 'fullscreen', 'measure', 'section'] as const;
export type Tool = (typeof TOOLS)[number];
export type Control = (typeof CONTROLS)[number];

/**
 * The attributes of `<lit-model>`, and the host type of its controllers. The JSDoc here is the
 * source of the manifest and the reference.
 */
export abstract class ModelAttributes extends AttributeElement {
  /** The URL of an OBJ, glTF, PLY or STL file, plain, gzipped or in a zip. Setting it again after an error retries. */
  @attribute(stringConverter) accessor src: string = '';

  /** The URL of a material library to use instead of an OBJ's `mtllib`. `load(files)` ignores it. */
  @attribute(stringConverter) accessor mtl: string = '';

  /** `use-credentials` sends cookies to another origin, for every file of the model. */
  @attribute(createKeywordConverter(['anonymous', 'use-credentials']), 'crossorigin')
  accessor crossOrigin: 'anonymous' | 'use-credentials' = 'anonymous';

  /** The accessible name, unless the element has `aria-label` or `aria-labelledby`. */
  @attribute(stringConverter) accessor alt: string = '';

  /** The URL of an image that shows until the model does, and when it can't. */
  @attribute(stringConverter) accessor poster: string = '';

  /** `lazy` waits until the element is near the screen. */
  @attribute(createKeywordConverter(['eager', 'lazy'])) accessor loading: 'eager' | 'lazy' =
    'eager';

  /** The file's up axis: `y`, `z`, `x`, `-y`, `-z` or `-x`. `auto` infers it from the file. */
  @attribute(createKeywordConverter(['auto', ...UP_AXES])) accessor up: UpAxis | 'auto' = 'auto';

  /**
   * `auto` is the studio. Three numbers put one light there, and no other.
   * @default auto
   */
  @attribute(vectorConverter) accessor lightPosition: readonly number[] | null = null;

  /** `point`, or `directional` to shine from `light-position` toward the origin. */
  @attribute(createKeywordConverter(LIGHT_TYPES)) accessor lightType: LightType = 'point';

  /** The colour of the light, of the studio's softboxes, or of a panorama's stronger light. */
  @attribute(colorConverter) accessor lightColor: string = 'white';

  /** Multiplies `light-color`. */
  @attribute(nonNegativeConverter) accessor lightIntensity: number = 1;

  /**
   * The distance, in the light's space, at which a point light has faded to nothing.
   * @default none
   */
  @attribute(rangeConverter) accessor lightRange: number = Infinity;

  /** What `light-position` is relative to: `scene`, `camera` or `file`. */
  @attribute(createKeywordConverter(LIGHT_SPACES)) accessor lightSpace: LightSpace = 'scene';

  /** Draws each point light as a sphere that the user can drag. */
  @attribute(booleanConverter) accessor lightMarker: boolean = false;

  /** The URL of an equirectangular panorama that replaces the studio: HDR, EXR or an ordinary image. */
  @attribute(stringConverter) accessor environmentImage: string = '';

  /** Multiplies the light, before tone mapping. */
  @attribute(nonNegativeConverter) accessor exposure: number = 1;

  /** For `pbr`: `neutral` is Khronos PBR Neutral, and `none` clamps. */
  @attribute(createKeywordConverter(TONE_MAPPINGS)) accessor toneMapping: ToneMapping = 'neutral';

  /** For `pbr`: how far the model blocks the environment's light from itself, from 0 to 1. */
  @attribute(fractionConverter) accessor occlusionIntensity: number = 1;

  /** The soft light that comes from every direction. */
  @attribute(colorConverter) accessor ambientColor: string = 'color(srgb 0.5 0.5 0.5)';

  /**
   * The specular exponent of every material, which sets its roughness under `pbr`.
   * @default from the file
   */
  @attribute(nonNegativeConverter) accessor shininess: number | null = null;

  /**
   * The highlight colour of every material. Under `pbr` it multiplies reflections. Black removes them.
   * @default from the file
   */
  @attribute(colorConverter) accessor specularColor: string | null = null;

  /**
   * One base colour in place of all colours and colour textures. Cut-outs and normal maps stay.
   * @default from the file
   */
  @attribute(colorConverter) accessor color: string | null = null;

  /** Which faces to cull: `none`, `back` or `front`. Bare means `back`. */
  @attribute(createKeywordConverter(CULL_FACES, 'back')) accessor cullFace: CullFace = 'none';

  /**
   * Lights a back face by its own side's normal, not by its front's. `auto` does so unless the
   * page places its own light.
   * @default auto
   */
  @attribute(autoBooleanConverter) accessor twoSided: boolean | null = null;

  /**
   * The base colour of back faces, while they are lit as two-sided.
   * @default as the front
   */
  @attribute(colorConverter) accessor backColor: string | null = null;

  /**
   * `pbr`, `blinn-phong`, `phong`, `gouraud`, `unlit`, `normals` or `stripes`. `auto` is `pbr`, or
   * `blinn-phong` if the page places its own light and sets no `environment-image`.
   */
  @attribute(createKeywordConverter(['auto', ...SHADING_MODES])) accessor shading:
    | ShadingMode
    | 'auto' = 'auto';

  /** `auto` follows the file, `smooth` averages all faces at a position, and `flat` uses each face's own. */
  @attribute(createKeywordConverter(NORMAL_MODES)) accessor normals: NormalMode = 'auto';

  /** Draws the edges of the file's polygons over the surface. */
  @attribute(booleanConverter) accessor wireframe: boolean = false;

  /** The colour of a floor under the model. Bare, the floor shows only the shadow on it. */
  @attribute(groundConverter) accessor ground: string = 'none';

  /** The main light casts soft shadows on the model and the ground. */
  @attribute(booleanConverter) accessor shadow: boolean = false;

  /**
   * The darkness of the shadow on the ground, from 0 to 1. Setting it implies a bare `ground`.
   * @default 1 with a ground
   */
  @attribute(fractionConverter) accessor shadowIntensity: number | null = null;

  /** The blur of the shadow on the ground, from 0 to 1. */
  @attribute(fractionConverter) accessor shadowSoftness: number = 0.5;

  /**
   * `theta phi radius`. Angles are in `deg` or `rad`: theta 0 looks from +z, and phi is from the
   * top. The radius is in `%` of the framing distance or in file units. Any may be `auto`.
   * @default a three-quarter view
   */
  @attribute(orbitConverter) accessor cameraOrbit: string | null = null;

  /**
   * The point in file space that the camera looks at and turns about.
   * @default auto
   */
  @attribute(vectorConverter) accessor cameraTarget: readonly number[] | null = null;

  /**
   * The least `theta phi radius` that any input reaches. Each term may be `auto`.
   * @default auto
   */
  @attribute(orbitLimitConverter) accessor minCameraOrbit: string | null = null;

  /**
   * The greatest `theta phi radius` that any input reaches. Each term may be `auto`.
   * @default auto
   */
  @attribute(orbitLimitConverter) accessor maxCameraOrbit: string | null = null;

  /** Elements with the same name share one view. */
  @attribute(stringConverter) accessor cameraGroup: string = '';

  /** The vertical angle of view, in degrees unless it ends in `rad`. */
  @attribute(createAngleConverter(1, 170)) accessor fieldOfView: number = 30;

  /** `perspective` or `orthographic`. */
  @attribute(createKeywordConverter(['perspective', 'orthographic']))
  accessor projection: 'perspective' | 'orthographic' = 'perspective';

  /**
   * The enabled controls: any of `orbit`, `zoom` and `pan`, or `none`.
   * @default orbit zoom pan
   */
  @attribute(createKeywordListConverter(CONTROLS)) accessor controls: readonly Control[] = CONTROLS;

  /** Rotates the model, except during user input, off screen, and under reduced motion. */
  @attribute(booleanConverter) accessor autoRotate: boolean = false;

  /** The speed of `auto-rotate`, in degrees unless it ends in `rad`. */
  @attribute(createAngleConverter()) accessor rotationPerSecond: number = 20;

  /** Shows a hint that the model can be turned, until it has been. */
  @attribute(promptConverter) accessor interactionPrompt: boolean = false;

  /**
   * Any of `reset`, `zoom`, `fullscreen`, `measure` and `section`, or `none`. Bare means the first three.
   * @default a reset button, once there is something to reset
   */
  @attribute(createKeywordListConverter(TOOLS, TOOLS.slice(0, 3))) accessor toolbar:
    | readonly Tool[]
    | null = null;

  /**
   * An axis or three numbers, then a position in `%` or file units. What lies beyond it is cut away.
   * @default none
   */
  @attribute(sectionConverter) accessor section: string | null = null;

  /**
   * The colour of the faces that close a cut solid.
   * @default the material's, hatched
   */
  @attribute(colorConverter) accessor sectionColor: string | null = null;

  /**
   * Draws the open borders, and the creases that are sharper than this angle. Bare means 30 degrees.
   * @default none
   */
  @attribute(edgeAngleConverter) accessor edges: number | null = null;

  /**
   * The colour of `edges`.
   * @default dark, or light on a dark material
   */
  @attribute(colorConverter) accessor edgeColor: string | null = null;

  /** Each top-level group's offset from the model's centre grows by this factor. */
  @attribute(nonNegativeConverter) accessor explode: number = 0;

  /** Draws and labels the three sides of the bounding box. */
  @attribute(booleanConverter) accessor dimensions: boolean = false;

  /** Two clicks or taps draw a labelled line, and fire `measure`. */
  @attribute(booleanConverter) accessor measure: boolean = false;

  /** The file's unit, such as `mm`, for the labels of `dimensions` and `measure`. For glTF it is `m`. */
  @attribute(stringConverter) accessor unit: string = '';
}
