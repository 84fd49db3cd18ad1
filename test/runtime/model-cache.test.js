import { expect } from 'chai';
import { isChromium, sendBrowserCommand } from '../support/commands.js';
import { loadModel } from '../support/dom.js';
import { loadElementGrid } from '../support/element-grid.js';
import { SQUARE } from '../support/models.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, spyOn, trackWorkers } from '../support/spies.js';
import { RED_TEXTURED_FILES } from '../support/textures.js';
import { waitUntil } from '../support/wait.js';

describe('model cache', () => {
  it('shares one download, parse and upload among 100 elements with the same src', async () => {
    // Create the shared WebGL context before installing the spies.
    (await loadModel(SQUARE)).remove();
    const directory = await serveFiles(RED_TEXTURED_FILES);
    const [tasks, uploads, contexts] = [
      spyOn(Worker.prototype, 'postMessage'),
      spyOn(GL_PROTOTYPE, 'createVertexArray'),
      spyOn(HTMLCanvasElement.prototype, 'getContext'),
    ];
    await loadElementGrid(() => `${directory.url}model.obj`);
    expect(await directory.getRequestedNames()).to.eql(['model.obj', 'model.mtl', 'a.png']);
    // One worker task per file (the OBJ, the MTL and the texture), after one that preloads decoders.
    expect([tasks.length, uploads.length]).to.eql([4, 1]);
    expect(contexts.filter(({ args }) => args[0] === 'webgl2')).to.eql([]);
  });

  it('leaks no GL objects, workers or elements over 200 connect, reload and remove cycles', async () => {
    const { url } = await serveFiles(RED_TEXTURED_FILES);
    const workers = trackWorkers();
    const resources = ['Buffer', 'Texture', 'VertexArray', 'Framebuffer'].map((resourceType) => [
      spyOn(GL_PROTOTYPE, `create${resourceType}`),
      spyOn(GL_PROTOTYPE, `delete${resourceType}`),
    ]);
    const findLeakedResources = () =>
      resources.flatMap(([createCalls, deleteCalls]) => {
        const deletedResources = new Set(deleteCalls.map(({ args }) => args[0]));
        return createCalls.filter(({ result }) => !deletedResources.has(result));
      });
    const weakReferences = [];
    async function runLifecycle(i) {
      const element = Object.assign(document.createElement('lit-model'), {
        src: `${url}model.obj?${i}`,
        shadow: i % 50 === 0,
      });
      element.style.width = '40px';
      await document.body.appendChild(element).ready;
      weakReferences.push(new WeakRef(element), new WeakRef(element.model));
      element.src = `${url}model.obj?other-${i}`;
      await (i % 2 ? element.ready : element.updateComplete);
      element.remove();
    }
    for (let i = 0; i < 200; i++) await runLifecycle(i);
    await waitUntil(() => !workers.activeCount && !findLeakedResources().length);
    expect(resources[0][0].length).to.be.above(200);
    // A leaked listener or observer would keep its element reachable.
    if (isChromium) {
      await sendBrowserCommand('devtools', 'HeapProfiler.collectGarbage');
      expect(weakReferences.filter((reference) => reference.deref()).length).to.be.at.most(2);
    }
  });
});
