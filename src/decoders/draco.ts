import wasmSource from 'draco3dgltf/draco_decoder_gltf.wasm';
import createDecoderModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

const wasmBinary = Uint8Array.from(atob(wasmSource), (character) => character.charCodeAt(0));

export default createDecoderModule({ wasmBinary });
