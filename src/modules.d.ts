/** A shader, with its `#include` directives expanded. */
declare module '*.glsl' {
  const source: string;
  export default source;
}

/** The bundle of `runtime/worker/main.ts`. */
declare module 'virtual:worker-source' {
  const source: string;
  export default source;
}

/** The file's bytes in base64. */
declare module '*.wasm' {
  const source: string;
  export default source;
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoderModule(options: {
    wasmBinary: Uint8Array;
  }): Promise<unknown>;
}
