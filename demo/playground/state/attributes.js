// The label, control and validation of each attribute of the element.
import {
  colorConverter,
  createAngleConverter,
  createKeywordListConverter,
  edgeAngleConverter,
  fractionConverter,
  groundConverter,
  nonNegativeConverter,
  orbitConverter,
  orbitLimitConverter,
  rangeConverter,
  sectionConverter,
  stringConverter,
  vectorConverter,
} from '../../../src/element/attributes/converters.ts';
import { NORMAL_MODES } from '../../../src/geometry/mesh-variants.ts';
import { UP_AXES } from '../../../src/model/model.ts';
import { LIGHT_SPACES, LIGHT_TYPES } from '../../../src/scene/lights.ts';
import { CULL_FACES, SHADING_MODES, TONE_MAPPINGS } from '../../../src/scene/scene.ts';

const urlConverter = {
  parse: (text) => (/^https?:$/.test(URL.parse(text, location.href)?.protocol) ? text : undefined),
  expected: 'a path, or an http or https URL',
};
const toolbarConverter = createKeywordListConverter(
  ['reset', 'zoom', 'fullscreen', 'measure', 'section'],
  [],
);

const defineText = (label, placeholder, converter = stringConverter) => ({
  control: 'text',
  label,
  placeholder,
  converter,
});
const defineColor = (label, placeholder, converter = colorConverter) => ({
  ...defineText(label, placeholder, converter),
  control: 'color',
});
/** `range` is the slider's `[min, max, step, position while the attribute is absent]`. */
const defineSlider = (label, range, converter = nonNegativeConverter, placeholder = range[3]) => ({
  ...defineText(label, placeholder, converter),
  control: 'slider',
  range,
});
const defineFraction = (label, defaultValue) =>
  defineSlider(label, [0, 1, 0.05, defaultValue], fractionConverter);
/** `options[0]` is the default, and selecting it removes the attribute. */
const defineSelect = (label, options, control = 'select') => ({ control, label, options });
const defineCheckbox = (label) => ({ control: 'checkbox', label, options: [''] });
/** Adds a checkbox that sets the bare attribute. */
const addToggle = (definition) => ({ ...definition, hasToggle: true });

export const ATTRIBUTES = {
  src: defineText('Address', 'URL of a model', urlConverter),
  alt: defineText('Description', 'For people who cannot see it'),
  up: defineSelect('Which way is up', ['auto', ...UP_AXES], 'chips'),
  mtl: defineText('Material library', 'From the file', urlConverter),
  poster: defineText('Poster', 'URL of an image', urlConverter),
  loading: defineSelect('Loading', ['eager', 'lazy']),
  crossorigin: defineSelect('Credentials', ['anonymous', 'use-credentials']),

  'environment-image': defineText('Panorama', 'The studio', urlConverter),
  exposure: defineSlider('Brightness', [0, 3, 0.05, 1]),
  'tone-mapping': defineSelect('Tone mapping', TONE_MAPPINGS),
  'occlusion-intensity': defineFraction('Self-shadowing', 1),
  ground: addToggle(defineColor('Floor', 'Shadow only', groundConverter)),
  shadow: defineCheckbox('Cast a shadow'),
  'shadow-intensity': defineFraction('Shadow darkness', 1),
  'shadow-softness': defineFraction('Shadow softness', 0.5),
  'light-color': defineColor('Light colour', 'White'),
  'light-intensity': defineSlider('Light intensity', [0, 4, 0.05, 1]),
  'ambient-color': defineColor('Soft light', 'Grey'),
  'light-marker': defineCheckbox('A lamp to drag'),
  'light-position': defineText('Lamp position', 'x y z', vectorConverter),
  'light-type': defineSelect('Lamp type', LIGHT_TYPES),
  'light-space': defineSelect('Lamp space', LIGHT_SPACES),
  'light-range': defineSlider('Lamp range', [0.5, 10, 0.1, 10], rangeConverter, 'none'),

  color: defineColor('One colour', 'From the file'),
  shininess: defineSlider('Shininess', [1, 400, 1, 30], nonNegativeConverter, 'file'),
  'specular-color': defineColor('Highlights', 'From the file'),
  shading: defineSelect('Shading', ['auto', ...SHADING_MODES]),
  normals: defineSelect('Normals', NORMAL_MODES),
  wireframe: defineCheckbox('Wireframe'),
  'cull-face': defineSelect('Culled faces', CULL_FACES),
  'two-sided': defineSelect('Two-sided', ['auto', 'true', 'false']),
  'back-color': defineColor('Back faces', 'As the front'),

  'auto-rotate': defineCheckbox('Turn by itself'),
  'rotation-per-second': defineSlider('Speed', [-90, 90, 1, 20], createAngleConverter()),
  'interaction-prompt': defineCheckbox('Hint that it turns'),
  'camera-orbit': defineText('View', 'theta phi radius', orbitConverter),
  'camera-target': defineText('Target', 'x y z', vectorConverter),
  'min-camera-orbit': defineText('Minimum', 'theta phi radius', orbitLimitConverter),
  'max-camera-orbit': defineText('Maximum', 'theta phi radius', orbitLimitConverter),
  'field-of-view': defineSlider('Field of view', [5, 100, 1, 30], createAngleConverter(1, 170)),
  projection: defineSelect('Projection', ['perspective', 'orthographic']),
  controls: defineSelect('Controls', ['orbit zoom pan', 'orbit zoom', 'orbit', 'zoom pan', 'none']),
  'camera-group': defineText('Camera group', 'A name'),

  toolbar: addToggle(defineText('Toolbar', 'reset zoom fullscreen', toolbarConverter)),
  section: addToggle({ ...defineText('Section', 'x 50%', sectionConverter), control: 'section' }),
  'section-color': defineColor('Section colour', 'Hatched'),
  edges: addToggle(defineSlider('Edges', [1, 120, 1, 30], edgeAngleConverter)),
  'edge-color': defineColor('Edge colour', 'Automatic'),
  explode: defineSlider('Explode', [0, 3, 0.05, 0]),
  dimensions: defineCheckbox('Dimensions'),
  measure: defineCheckbox('Measure'),
  unit: defineText('Unit', 'Such as mm'),
};

/** Returns why the attribute `name` cannot have `value`, or undefined if it can. */
export function validateAttribute(name, value) {
  if (!Object.hasOwn(ATTRIBUTES, name) || typeof value !== 'string') return 'Unknown attribute.';
  const { options, converter, hasToggle } = ATTRIBUTES[name];
  if (options) return options.includes(value) ? undefined : `Select one of ${options.join(', ')}.`;
  const isValid = value ? converter.parse(value) !== undefined : hasToggle;
  return isValid ? undefined : `Enter ${converter.expected ?? 'some text'}.`;
}
