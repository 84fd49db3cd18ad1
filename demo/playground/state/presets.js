/** Returns `presets` with `null` for each key that only the others set, so that each replaces all. */
function completePresets(presets) {
  const keys = Object.values(presets).flatMap(Object.keys);
  const absent = Object.fromEntries(keys.map((key) => [key, null]));
  return Object.fromEntries(
    Object.entries(presets).map(([name, values]) => [name, { ...absent, ...values }]),
  );
}

/** Attributes, by preset name. */
export const LIGHTING_PRESETS = completePresets({
  Studio: {},
  Soft: { 'light-intensity': '0.45', 'ambient-color': '#c4c4c4', 'shadow-softness': '0.9' },
  Warm: { 'light-color': '#ffe9d0', 'light-intensity': '1.2', 'ambient-color': '#7f7b7c' },
  Cool: { 'light-color': '#e6f0ff', 'light-intensity': '1.1', 'ambient-color': '#7a818d' },
  Bold: { 'light-intensity': '1.6', 'ambient-color': '#26262b', 'shadow-softness': '0.2' },
});

/** Part styles, by preset name. */
export const FINISH_PRESETS = completePresets({
  Original: {},
  Matte: { metallic: 0, roughness: 0.9 },
  Gloss: { metallic: 0, roughness: 0.15 },
  Metal: { metallic: 1, roughness: 0.4 },
  Mirror: { metallic: 1, roughness: 0.08 },
});

/** Returns the name of the preset that `values` matches, if any. */
export const findPresetName = (presets, values) =>
  Object.keys(presets).find((name) =>
    Object.entries(presets[name]).every(([key, value]) => (values[key] ?? null) === value),
  );
