// Browser automation, through the plugin in web-test-runner.config.js.
import { executeServerCommand } from '@web/test-runner-commands';
import { registerCleanup } from './cleanup.js';

export const isChromium = navigator.userAgent.includes('Chrome');

/** Calls `method` of the Puppeteer page, such as `mouse.move`. `devtools` sends a CDP command. */
export const sendBrowserCommand = (method, ...args) => executeServerCommand(method, args);

export async function dragMouse(from, to, button = 'left') {
  await sendBrowserCommand('mouse.move', ...from);
  await sendBrowserCommand('mouse.down', { button });
  await sendBrowserCommand('mouse.move', ...to, { steps: 3 });
  await sendBrowserCommand('mouse.up', { button });
}

export async function runWithKeyDown(key, runAction) {
  await sendBrowserCommand('keyboard.down', key);
  await runAction();
  await sendBrowserCommand('keyboard.up', key);
}

/** Returns the client coordinates of the center of `element`. */
export function getCenter(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export const clickElement = (element) => sendBrowserCommand('mouse.click', ...getCenter(element));

export async function pressKeys(...keys) {
  for (const key of keys) await sendBrowserCommand('keyboard.press', key);
}

/** Emulates `prefers-reduced-motion: reduce` until the test ends. Chromium only. */
export async function emulateReducedMotion() {
  await sendBrowserCommand('emulateMediaFeatures', [
    { name: 'prefers-reduced-motion', value: 'reduce' },
  ]);
  registerCleanup(() => sendBrowserCommand('emulateMediaFeatures', []));
}
