// Converts untrusted JSON, from storage or a link, to valid settings. Anything invalid is dropped.
import { validateAttribute } from './attributes.js';

export const FORMAT_VERSION = 1;

/** No match has a character that CSS or HTML would need escaped. */
const PART_NAME = /^(material|group)(-[\w\u0080-\uffff-]+)?$/;

const isFraction = (value) => typeof value === 'number' && value >= 0 && value <= 1;
const isValidAttribute = (name, value) => !validateAttribute(name, value);

const PART_VALIDATORS = new Map([
  ['color', (value) => typeof value === 'string' && /^#[\da-f]{6}$/i.test(value)],
  ['metallic', isFraction],
  ['roughness', isFraction],
  ['hidden', (value) => value === true],
]);
const HOTSPOT_VALIDATORS = new Map([
  ['label', (value) => typeof value === 'string'],
  ['position', (value) => isValidAttribute('camera-target', value)],
  ['orbit', (value) => isValidAttribute('camera-orbit', value)],
  ['target', (value) => isValidAttribute('camera-target', value)],
]);

const filterEntries = (record, isValid) =>
  Object.fromEntries(Object.entries(record ?? {}).filter((entry) => isValid(...entry)));

const filterFields = (record, validators) =>
  filterEntries(record, (key, value) => validators.get(key)?.(value));

/** Parses a saved state or a link. Throws unless it has a version that this release reads. */
export function parseVersionedJson(text) {
  const data = JSON.parse(text);
  if (data?.version !== FORMAT_VERSION) throw new Error('The format version is unknown.');
  return data;
}

export function parseSettings({ attributes, parts, hotspots }) {
  const partEntries = Object.entries(parts ?? {})
    .map(([name, style]) => [name, filterFields(style, PART_VALIDATORS)])
    .filter(([name, style]) => PART_NAME.test(name) && Object.keys(style).length);
  return {
    attributes: filterEntries(attributes, isValidAttribute),
    parts: Object.fromEntries(partEntries),
    hotspots: (Array.isArray(hotspots) ? hotspots : [])
      .map((hotspot) => ({ label: '', ...filterFields(hotspot, HOTSPOT_VALIDATORS) }))
      .filter(({ position }) => position),
  };
}
