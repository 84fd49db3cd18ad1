import { expectNear } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { fetchDistFile, openIframe } from '../support/iframe.js';
import { getCenterPixel } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { RED_TEXTURED_FILES } from '../support/textures.js';
import { interceptTimers } from '../support/timers.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

const TIMER_RECORDER_SCRIPT = `window.runPendingTimers = (${interceptTimers})(window, 50).runPendingTimers;`;

describe('WebGL context loss', () => {
  it('redraws after the context is lost or evicted', async () => {
    const element = await loadModel(RED_TEXTURED_FILES, `${ORTHO_VIEW} ${AMBIENT_ONLY} shadow`);
    const draws = spyOn(GL_PROTOTYPE, 'drawElements');
    await element.toBlob();
    draws[0].self.getExtension('WEBGL_lose_context').loseContext();
    expectNear(await getCenterPixel(element), RED);
    const extraContexts = Array.from({ length: 20 }, () =>
      document.createElement('canvas').getContext('webgl2'),
    );
    expectNear(await getCenterPixel(setAttributes(element, { color: 'blue' })), BLUE);
    expectNear(await getCenterPixel(setAttributes(element, { color: null })), RED);
    for (const gl of extraContexts) gl.getExtension('WEBGL_lose_context')?.loseContext();
  });

  for (const workerSource of ["'self'", "'none'"]) {
    it(`restores textures under worker-src ${workerSource} when the scripts are no longer served`, async () => {
      const { url } = await serveFiles({
        'lit-model.js': await fetchDistFile('lit-model.js'),
        'lit-model-worker.js': await fetchDistFile('lit-model-worker.js'),
      });
      const { element, iframeWindow } = await openIframe({
        scripts: [`${url}lit-model.js`],
        policy: `default-src 'self'; worker-src ${workerSource}`,
        setupScript: TIMER_RECORDER_SCRIPT,
      });
      await element.ready;
      const draws = spyOn(iframeWindow.WebGL2RenderingContext.prototype, 'drawElements');
      expectNear(await getCenterPixel(element), RED);
      await serveFiles({}, url);
      // Expires the idle timeout of the workers, so that decoding needs a new one.
      iframeWindow.runPendingTimers();
      draws[0].self.getExtension('WEBGL_lose_context').loseContext();
      expectNear(await getCenterPixel(element), RED);
    });
  }
});
