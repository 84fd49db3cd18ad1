const HOTSPOT_RULE = `lit-model [slot='hotspot'] {
  padding: 2px 10px; border: 0; border-radius: 1em; font: 13px/1.5 system-ui;
  width: max-content; max-width: min(16em, 50vw);
  background: white; color: black; box-shadow: 0 1px 5px #0006;
}`;

const DECLARATIONS = {
  color: (color) => `color: ${color};`,
  metallic: (value) => `--lit-model-metallic: ${value};`,
  roughness: (value) => `--lit-model-roughness: ${value};`,
  hidden: () => 'visibility: hidden;',
};

function createRule(partName, style) {
  const declarations = Object.entries(style).map(([key, value]) => DECLARATIONS[key](value));
  const body =
    declarations.length > 1 ? `\n  ${declarations.join('\n  ')}\n` : ` ${declarations[0]} `;
  return `lit-model::part(${partName}) {${body}}`;
}

/** Returns the style sheet of a state's parts and hotspots. */
export function createCss({ parts, hotspots }) {
  // All rules have the same specificity. Sorting puts `material` before each `material-NAME`.
  const rules = Object.keys(parts)
    .toSorted()
    .map((partName) => createRule(partName, parts[partName]));
  return [...rules, ...(hotspots.length ? [HOTSPOT_RULE] : [])].join('\n');
}
