// Touch input through the browser. Firefox automation does not support it.
import { sendBrowserCommand } from './commands.js';
import { waitForFrames } from './wait.js';

async function dispatchTouch(type, ...points) {
  // The compositor drops a touch until a frame has told it of the element's listeners.
  if (type === 'touchStart') await waitForFrames(2);
  await sendBrowserCommand('devtools', 'Input.dispatchTouchEvent', {
    type,
    touchPoints: points.map(([x, y], id) => ({ x, y, id })),
  });
}

/** @param getTouchPoints Returns the position of each finger at a progress from 0 to 1. */
export async function performGesture(getTouchPoints, endType = 'touchEnd') {
  await dispatchTouch('touchStart', ...getTouchPoints(0));
  for (let step = 1; step <= 5; step++)
    await dispatchTouch('touchMove', ...getTouchPoints(step / 5));
  await waitForFrames(1);
  await dispatchTouch(endType);
}

/** It ends with `touchCancel`, because a fling would outlast the gesture and swallow the next tap. */
export const swipeTouch = (from, to) =>
  performGesture((t) => [from.map((value, axis) => value + (to[axis] - value) * t)], 'touchCancel');

export async function tapTouch(point) {
  await dispatchTouch('touchStart', point);
  await dispatchTouch('touchEnd');
}
