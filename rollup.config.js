import { globSync, readFileSync, writeFileSync } from 'node:fs';
import commonjs from '@rollup/plugin-commonjs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import swc from '@rollup/plugin-swc';
import terser from '@rollup/plugin-terser';
import glsl from 'vite-plugin-glsl';

const LIT = 'Lit, (c) Google LLC, BSD-3-Clause';
const GL_MATRIX = 'gl-matrix, (c) Brandon Jones and Colin MacKenzie IV, MIT';
const EARCUT = 'earcut, (c) Mapbox, ISC';
const HDRIFY = 'hdrify, (c) Ben Houston, MIT; fflate, (c) Arjun Barrett, MIT';
const IMAGE_DIMENSIONS = 'image-dimensions, (c) Sindre Sorhus, MIT';
const WORKER_LIBRARIES = [EARCUT, IMAGE_DIMENSIONS];
const MESHOPTIMIZER = 'meshoptimizer, (c) Arseny Kapoulkine, MIT';
const GLTF_TRANSFORM = `glTF Transform, (c) Don McCurdy, MIT; ${GL_MATRIX}`;
/** The files that are fetched on demand, each with the libraries that it bundles. */
const DECODERS = {
  draco: 'Draco, (c) The Draco Authors, Apache-2.0',
  export: `${GLTF_TRANSFORM}; ${MESHOPTIMIZER}; fast-png, (c) Michaël Zasso, MIT; fflate, (c) Arjun Barrett, MIT`,
  gltf: GLTF_TRANSFORM,
  meshopt: MESHOPTIMIZER,
  exr: HDRIFY,
  panorama: `${HDRIFY}; ${IMAGE_DIMENSIONS}`,
  simplify: MESHOPTIMIZER,
  tga: '@lunapaint/tga-codec, (c) Daniel Imms, MIT',
  tiff: 'UTIF.js, (c) Photopea, MIT; pako, (c) Vitaly Puzrin and Andrei Tuputcyn, MIT and Zlib',
  zip: 'zip.js, (c) Gildas Lormeau, BSD-3-Clause',
};

/** The entry points that are not in src/decoders. */
const DECODER_INPUTS = {
  export: 'src/formats/gltf/writer/write-glb.ts',
  gltf: 'src/formats/gltf/reader/read-gltf.ts',
};

/** A decoder is then one file, which bundlers copy without knowing what it refers to. */
const inlineWasm = () => ({
  name: 'inline-wasm',
  load: (id) => (id.endsWith('.wasm') ? `export default "${readFileSync(id, 'base64')}";` : null),
});

/** Provides the worker's bundle as a string, so its config must come first in the list below. */
const inlineWorker = () => ({
  name: 'inline-worker',
  resolveId: (id) => (id === 'virtual:worker-source' ? `\0${id}` : null),
  load(id) {
    if (id !== '\0virtual:worker-source') return null;
    const source = readFileSync('dist/lit-model-worker.js', 'utf8');
    return `export default ${JSON.stringify(source.replace(/^\/\/# sourceMappingURL.*/m, ''))};`;
  },
});

/**
 * An `accessor` has one type, but the setter of an `@attribute` takes more than its getter returns.
 * This splits each into a getter and a setter, in the declarations that `tsc` has written.
 */
const widenSetterTypes = () => ({
  name: 'widen-setter-types',
  writeBundle() {
    for (const path of globSync('dist/types/element/{model-attributes,lit-model-light}.d.ts')) {
      const declarations = readFileSync(path, 'utf8').replace(
        /accessor (\w+): (.+);/g,
        'get $1(): $2;\n    set $1(value: import("./attributes/attribute-element.ts").PropertyInput<$2>);',
      );
      writeFileSync(path, declarations);
    }
  },
});

const createConfig = ({ name, libraries, plugins = [], manualChunks, ...options }) => ({
  ...options,
  onwarn(warning) {
    if (warning.code === 'UNRESOLVED_IMPORT') throw new Error(warning.message);
  },
  preserveEntrySignatures: 'strict',
  output: {
    dir: 'dist',
    entryFileNames: `${name}.js`,
    chunkFileNames: '[name].js',
    manualChunks,
    sourcemap: true,
    banner: `/*! lit-model, MIT licence. Includes ${libraries.join('; ')}. */`,
  },
  plugins: [
    // npm sets NODE_ENV=development when it installs from a git URL, which would select Lit's
    // development build.
    nodeResolve({ browser: true, exportConditions: ['production'] }),
    // Draco requires this only under Node.
    commonjs({ include: /node_modules\/.*\.c?js$/, ignore: ['node:fs'] }),
    swc({
      include: /\.ts$/,
      swc: {
        jsc: {
          target: 'es2024',
          loose: false,
          externalHelpers: true,
          transform: {
            legacyDecorator: false,
            decoratorMetadata: false,
            decoratorVersion: '2023-11',
          },
        },
      },
    }),
    glsl({ minify: true, watch: false }),
    inlineWorker(),
    inlineWasm(),
    ...plugins,
  ],
});

const minify = () =>
  terser({
    ecma: 2020,
    module: true,
    compress: { passes: 2 },
    format: { comments: /^! lit-model/ },
  });

export default [
  {
    input: 'src/runtime/worker/main.ts',
    name: 'lit-model-worker',
    libraries: WORKER_LIBRARIES,
    plugins: [minify()],
  },
  ...Object.entries(DECODERS).map(([name, library]) => ({
    input: DECODER_INPUTS[name] ?? `src/decoders/${name}.ts`,
    name: `lit-model-${name}`,
    libraries: [library],
    // hdrify also exports a JPEG codec for Node, which would be kept for its side effects.
    treeshake: { moduleSideEffects: false },
    plugins: [minify()],
  })),
  // For a script tag.
  {
    input: 'src/index.ts',
    name: 'lit-model',
    libraries: [LIT, GL_MATRIX, ...WORKER_LIBRARIES],
    plugins: [minify()],
  },
  // For bundlers, which share one Lit. The chunk is imported before Lit, as it is in the source.
  {
    input: 'src/index.ts',
    name: 'index',
    libraries: WORKER_LIBRARIES,
    external: [/^lit\b/, 'gl-matrix'],
    manualChunks: (id) => (/lit-html-policy|trusted-types/.test(id) ? 'trusted-types' : undefined),
    plugins: [widenSetterTypes()],
  },
  { input: 'src/formats/obj/index.ts', name: 'obj', libraries: [EARCUT] },
].map(createConfig);
