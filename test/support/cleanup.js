const cleanupCallbacks = [];

/** Registers `callback` to run after the current test. Callbacks run in reverse order. */
export const registerCleanup = (callback) => cleanupCallbacks.push(callback);

afterEach(async () => {
  for (const callback of cleanupCallbacks.splice(0).toReversed()) await callback();
  scrollTo(0, 0);
});
