import { registerCleanup } from './cleanup.js';
import { waitUntil } from './wait.js';

/**
 * Records the `setTimeout` calls of `targetWindow` with a delay over `minDelay` ms, so that a test
 * can run them early. It has no free variables, so its source can be evaluated in an iframe.
 */
export function interceptTimers(targetWindow, minDelay) {
  const { setTimeout, clearTimeout } = targetWindow;
  const callbacksById = new Map();
  targetWindow.setTimeout = (callback, delay, ...args) => {
    const runCallback = () => {
      targetWindow.clearTimeout(id);
      callback(...args);
    };
    const id = setTimeout(runCallback, delay);
    if (delay > minDelay) callbacksById.set(id, runCallback);
    return id;
  };
  targetWindow.clearTimeout = (id) => {
    callbacksById.delete(id);
    clearTimeout(id);
  };
  return {
    runPendingTimers() {
      for (const id of Array.from(callbacksById.keys())) callbacksById.get(id)?.();
    },
    restoreTimers: () => Object.assign(targetWindow, { setTimeout, clearTimeout }),
  };
}

/**
 * Intercepts the stall timeouts set after this call. Returns a function that expires them once per
 * animation frame until its `promise` settles, and then returns that promise.
 */
export function interceptStallTimeouts() {
  const { runPendingTimers, restoreTimers } = interceptTimers(window, 20_000);
  registerCleanup(restoreTimers);
  return async (promise) => {
    let isDone = false;
    const stopPolling = () => (isDone = true);
    promise.then(stopPolling, stopPolling);
    registerCleanup(stopPolling);
    await waitUntil(() => {
      if (!isDone) runPendingTimers();
      return isDone;
    });
    return promise;
  };
}
