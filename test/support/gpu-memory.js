import { registerCleanup } from './cleanup.js';
import { GL_PROTOTYPE } from './spies.js';

/** Excludes the render targets of a 200 px element. */
const MAX_IGNORED_TEXTURE_SIZE = 256;
/** Excludes the buffers of the warm-up mesh. */
const MAX_IGNORED_BUFFER_BYTES = 4096;

function observeGlCalls(methodName, onCall) {
  const originalMethod = GL_PROTOTYPE[methodName];
  GL_PROTOTYPE[methodName] = function (...args) {
    onCall(this, ...args);
    return originalMethod.apply(this, args);
  };
  registerCleanup(() => (GL_PROTOTYPE[methodName] = originalMethod));
}

/** Returns the bytes of `levelCount` mipmap levels of an RGBA8 texture. */
function computeTextureBytes(width, height, levelCount) {
  let byteCount = 0;
  for (let level = 0; level < levelCount; level++)
    byteCount += 4 * Math.max(width >> level, 1) * Math.max(height >> level, 1);
  return byteCount;
}

/** Tracks the textures allocated after this call: the peak bytes, and the live textures' widths. */
export function trackTextures() {
  const liveTextures = new Map();
  const tracker = {
    peakBytes: 0,
    getLiveWidths: () =>
      Array.from(liveTextures.values(), ({ width }) => width).toSorted((a, b) => a - b),
  };
  observeGlCalls('texStorage2D', (gl, _target, levelCount, _format, width, height) => {
    if (Math.max(width, height) <= MAX_IGNORED_TEXTURE_SIZE) return;
    const byteCount = computeTextureBytes(width, height, levelCount);
    liveTextures.set(gl.getParameter(gl.TEXTURE_BINDING_2D), { width, byteCount });
    const liveBytes = liveTextures.values().reduce((sum, texture) => sum + texture.byteCount, 0);
    tracker.peakBytes = Math.max(tracker.peakBytes, liveBytes);
  });
  observeGlCalls('deleteTexture', (_gl, texture) => liveTextures.delete(texture));
  return tracker;
}

/** Returns a live set of the vertex and index buffers allocated after this call. */
export function trackBuffers() {
  const liveBuffers = new Set();
  observeGlCalls('bufferData', (gl, target, data) => {
    if ((data.byteLength ?? data) <= MAX_IGNORED_BUFFER_BYTES) return;
    const binding =
      target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING;
    liveBuffers.add(gl.getParameter(binding));
  });
  observeGlCalls('deleteBuffer', (_gl, buffer) => liveBuffers.delete(buffer));
  return liveBuffers;
}
