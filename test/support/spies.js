import { registerCleanup } from './cleanup.js';

export const GL_PROTOTYPE = WebGL2RenderingContext.prototype;

let callCount = 0;

/**
 * Records calls to `target[methodName]` and calls through. `order` is a sequence shared by all
 * spies.
 */
export function spyOn(target, methodName) {
  const originalMethod = target[methodName];
  const calls = [];
  target[methodName] = function (...args) {
    const result = originalMethod.apply(this, args);
    calls.push({ args, result, self: this, order: callCount++ });
    return result;
  };
  registerCleanup(() => (target[methodName] = originalMethod));
  return calls;
}

/** Returns an array to which each event of `types` on `element` is appended. */
export function recordEvents(element, ...types) {
  const events = [];
  for (const type of types) element.addEventListener(type, (event) => events.push(event));
  return events;
}

/** Tracks the active and peak counts of the workers constructed after this call. */
export function trackWorkers() {
  const counts = { activeCount: 0, peakCount: 0 };
  const OriginalWorker = Worker;
  window.Worker = class extends OriginalWorker {
    constructor(...args) {
      super(...args);
      counts.peakCount = Math.max(counts.peakCount, ++counts.activeCount);
    }
    terminate() {
      counts.activeCount--;
      super.terminate();
    }
  };
  registerCleanup(() => (window.Worker = OriginalWorker));
  return counts;
}
