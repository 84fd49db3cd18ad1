// Installs the package into a temporary directory and renders models with it.
// The git URL installs HEAD, without uncommitted changes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import serveStatic from 'serve-static';
import { build, createServer } from 'vite';
import { startServer } from '../../demo/serve.js';
import { launchChrome } from '../support/browser.js';
import { encodeBinaryStl } from '../support/mesh-files.js';

const tempDirectory = mkdtempSync(join(tmpdir(), 'lit-model-'));
const runNpm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--loglevel=error'], { cwd, encoding: 'utf8' });
const browser = await launchChrome();
after(async () => {
  await browser.close();
  rmSync(tempDirectory, { recursive: true });
});

// These models are red, and exercise the worker and the zip, TGA, glTF, Meshopt and Draco decoders.
const MODEL_PATHS = [
  'cases/zip/model.zip',
  'cases/texture-tga/model.obj',
  'gltf/cube-meshopt.glb',
  'gltf/cube-draco.glb',
  'red.stl',
];
// oxfmt-ignore
const RED_STL = encodeBinaryStl([{ corners: [[-1, 0, 1], [0, 0, -1], [1, 0, 1]], attribute: 0xfc00 }]);
const MODELS_HTML = MODEL_PATHS.map(
  (src) =>
    `<lit-model src="/models/${src}" shading="unlit" shadow camera-orbit="0 90"></lit-model>`,
).join('');
const DOCUMENTED_CSP = readFileSync('docs/frameworks.md', 'utf8')
  .match(/default-src.*\n.*/)[0]
  .replace(/\s+/g, ' ');
const TYPE_TEST_SOURCE = `import 'lit-model';
import type {} from 'lit-model/react';
import { parseObj } from 'lit-model/obj';
const element = document.querySelector('lit-model')!;
element.addEventListener('error', (event) => event.error.code satisfies 'network' | 'http' | 'not-obj' | 'empty' | 'too-large' | 'no-webgl');
element.addEventListener('camera-change', (event) => event.source satisfies 'user' | 'automatic');
(await parseObj(new Uint8Array())).positions satisfies Float32Array;
(await element.exportGlb({ maxTriangles: 1000 })) satisfies Blob;
element.lightIntensity += 0.1;
element.fieldOfView satisfies number;
element.fieldOfView = '1rad';
element.shininess = null;
element.cameraOrbit = element.getCameraOrbit();
document.createElement('lit-model-light').color = [1, 0, 0];
// @ts-expect-error
element.lightIntensity = [1];
// @ts-expect-error
element.model.triangles;
export const valid = <lit-model src="a.obj" light-position={[1, 2, 3]} twoSided onload={(event) => event.type} />;
// @ts-expect-error
export const invalid = <lit-model shininess={[1]} />;`;

async function assertRendersModels(url) {
  const page = await browser.newPage();
  await page.goto(url);
  const results = await page.$$eval('lit-model', (elements) =>
    Promise.all(
      elements.map(async (element) => {
        await customElements.whenDefined('lit-model');
        const { warnings } = await element.ready;
        const context = new OffscreenCanvas(100, 100).getContext('2d');
        context.drawImage(
          await createImageBitmap(await element.toBlob({ width: 100, height: 100 })),
          0,
          0,
        );
        return [...warnings, ...context.getImageData(42, 42, 1, 1).data];
      }),
    ),
  );
  assert.deepEqual(
    results,
    MODEL_PATHS.map(() => [255, 0, 0, 255]),
  );
  await page.close();
}

async function assertRendersFromRoutes(routes, path) {
  const server = await startServer(routes);
  await assertRendersModels(server.url + path).finally(() => server.close());
}

const PACKAGE_SOURCES = {
  'npm pack': () =>
    join(
      tempDirectory,
      runNpm('.', 'pack', '--pack-destination', tempDirectory).trim().split('\n').at(-1),
    ),
  'a git URL': () => `git+${pathToFileURL('.')}`,
};
for (const [name, getPackageSpec] of Object.entries(PACKAGE_SOURCES)) {
  describe(`package installed from ${name}`, () => {
    const appDirectory = mkdtempSync(join(tempDirectory, 'app-'));
    const writeAppFile = (file, text) => writeFileSync(join(appDirectory, file), text);

    it('renders models from a script tag', async () => {
      writeAppFile('package.json', '{ "type": "module" }');
      runNpm(appDirectory, 'install', getPackageSpec(), '@types/react');
      cpSync('test/fixtures', join(appDirectory, 'public/models'), { recursive: true });
      writeAppFile('public/models/red.stl', RED_STL);
      writeAppFile(
        'plain.html',
        `<!doctype html><script type="module" src="node_modules/lit-model/dist/lit-model.js"></script>${MODELS_HTML}`,
      );
      writeAppFile(
        'index.html',
        `<!doctype html><script type="module">import 'lit-model';</script>${MODELS_HTML}`,
      );
      await assertRendersFromRoutes(
        { '/models/': join(appDirectory, 'public/models'), '/': appDirectory },
        '/plain.html',
      );
    });

    it("renders models through Vite's dev server", async () => {
      const server = await createServer({
        root: appDirectory,
        logLevel: 'warn',
        server: { host: '127.0.0.1', port: 0 },
      });
      await server.listen();
      await assertRendersModels(server.resolvedUrls.local[0]).finally(() => server.close());
    });

    it("renders models from Vite's production build, under the documented CSP", async () => {
      await build({ root: appDirectory, logLevel: 'warn' });
      const setHeaders = (response) =>
        response.setHeader('content-security-policy', DOCUMENTED_CSP);
      await assertRendersFromRoutes(
        { '/': serveStatic(join(appDirectory, 'dist'), { setHeaders }) },
        '/',
      );
    });

    it('declares types for the elements, events, parser and JSX', () => {
      writeAppFile('typed.tsx', TYPE_TEST_SOURCE);
      const options =
        '--noEmit --strict --jsx react-jsx --module nodenext --target es2024 typed.tsx';
      execFileSync(resolve('node_modules/.bin/tsc'), options.split(' '), {
        cwd: appDirectory,
        stdio: 'inherit',
      });
    });
  });
}
