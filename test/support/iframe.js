import { expect } from 'chai';
import { expectNear } from './assertions.js';
import { RED } from './colors.js';
import { appendHtml } from './dom.js';
import { createSphereObj } from './models.js';
import { readCanvasPixels } from './pixels.js';
import { serveFiles } from './server.js';
import { RED_TEXTURED_FILES } from './textures.js';
import { AMBIENT_ONLY } from './views.js';
import { waitForEvent } from './wait.js';

const MODEL_FILES = { ...RED_TEXTURED_FILES, 'large.obj': createSphereObj(120) };
const SCRIPT_HEADERS = { 'content-type': 'text/javascript' };

const ERROR_COLLECTOR_SCRIPT = `
  window.errors = [];
  addEventListener('securitypolicyviolation', (event) => errors.push(event.violatedDirective));
  addEventListener('error', (event) => errors.push(event.message));
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));`;

export const fetchDistFile = async (name) => ({
  body: await (await fetch(`/dist/${name}`)).text(),
  headers: SCRIPT_HEADERS,
});

/** Loads an iframe with `scripts`, the CSP `policy` and one element. `setupScript` runs first. */
export async function openIframe({ scripts = ['/dist/lit-model.js'], policy, setupScript = '' }) {
  const tags = scripts.map((src) => `<script type="module" src="${src}"></script>`).join('');
  const directory = await serveFiles({
    ...MODEL_FILES,
    'setup.js': { body: ERROR_COLLECTOR_SCRIPT + setupScript, headers: SCRIPT_HEADERS },
    'page.html': {
      body: `<!doctype html><script src="setup.js"></script>${tags}<lit-model src="model.obj" poster="a.png" ${AMBIENT_ONLY}></lit-model>`,
      headers: {
        'content-type': 'text/html',
        ...(policy && { 'content-security-policy': policy }),
      },
    },
  });
  const iframe = appendHtml(
    `<iframe src="${directory.url}page.html" width="300" height="300"></iframe>`,
  );
  await waitForEvent(iframe, 'load');
  return {
    element: iframe.contentDocument.querySelector('lit-model'),
    errors: iframe.contentWindow.errors,
    iframeWindow: iframe.contentWindow,
  };
}

/** Expects the element of `openIframe` to show its textured model, and then a larger one. */
export async function expectModelsLoad(element) {
  await element.ready;
  expectNear(readCanvasPixels(element).getSilhouettePixel(0.5, 0.5), RED);
  element.src = 'large.obj';
  expect((await element.ready).triangles).to.equal(57_600);
}
