// Captured at import, so that a spy on `requestAnimationFrame` records only the element's calls.
const { requestAnimationFrame } = window;

export const waitForFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

export async function waitForFrames(frameCount) {
  for (let i = 0; i < frameCount; i++) await waitForFrame();
}

export const waitForEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Polls `isSatisfied` once per animation frame. The test's timeout is the only limit. */
export async function waitUntil(isSatisfied) {
  while (!(await isSatisfied())) await waitForFrame();
}
