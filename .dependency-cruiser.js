/** The directories of src/. Each may import only from those before it. */
const LAYERS = [
  'util',
  'model',
  'geometry',
  'io',
  'decoders',
  'formats',
  'scene',
  'render',
  'runtime',
  'features',
  'element',
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true, path: '^\\.' }),
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid(
        `layer-${layer}`,
        { path: `^src/${layer}/` },
        { path: `^src/(${LAYERS.slice(index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'lit-only-in-element',
      { pathNot: '^src/(element|features)/' },
      { path: 'node_modules/@?lit' },
    ),
    forbid('gl-only-in-render', { pathNot: '^src/render/' }, { path: '^(src/render/gl|shaders)/' }),
    forbid(
      'formats-only-through-registry',
      { pathNot: '^src/formats/(registry\\.ts|\\w+/)' },
      { path: '^src/formats/\\w+/' },
    ),
  ],
  options: {
    // Includes type-only imports.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
