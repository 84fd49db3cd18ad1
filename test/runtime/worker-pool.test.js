import { expect } from 'chai';
import { registerCleanup } from '../support/cleanup.js';
import { loadElementGrid } from '../support/element-grid.js';
import { serveFiles } from '../support/server.js';
import { spyOn, trackWorkers } from '../support/spies.js';
import { RED_TEXTURED_FILES } from '../support/textures.js';

describe('worker pool', () => {
  it('loads 100 distinct sources on at most four workers', async () => {
    const { url } = await serveFiles(RED_TEXTURED_FILES);
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 16, configurable: true });
    registerCleanup(() => delete navigator.hardwareConcurrency);
    const [workers, tasks] = [trackWorkers(), spyOn(Worker.prototype, 'postMessage')];
    await loadElementGrid((i) => `${url}model.obj?${i}`);
    expect(tasks.filter(({ args }) => args[0].method === 'readGeometry')).to.have.length(100);
    // Workers created before `trackWorkers()` are not counted.
    expect(workers.peakCount).to.be.within(2, 4);
  });
});
