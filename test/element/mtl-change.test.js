import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { getOrbitDegrees } from '../support/camera.js';
import { GREEN, RED } from '../support/colors.js';
import { sendBrowserCommand } from '../support/commands.js';
import { getShadowPart, setAttributes, startLoad } from '../support/dom.js';
import { UV_SQUARE } from '../support/models.js';
import { getCenterPixel, readCanvasPixels } from '../support/pixels.js';
import { recordEvents } from '../support/spies.js';
import { GREEN_PNG, RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

const FILES = {
  'model.obj': `mtllib model.mtl\ng panel\nusemtl m\n${UV_SQUARE}`,
  'model.mtl': 'newmtl m\nmap_Kd red.png',
  'red.png': RED_PNG,
  'other.mtl': 'newmtl m\nmap_Kd green.png',
  'green.png': GREEN_PNG,
};

async function loadPanel(files = FILES) {
  const { element, directory } = await startLoad(files, `${ORTHO_VIEW} ${AMBIENT_ONLY}`);
  await element.ready;
  return { element, directory };
}

describe('changing mtl', () => {
  it('does not fetch the OBJ again, and dispatches load', async () => {
    const { element, directory } = await loadPanel();
    const events = recordEvents(element, 'load');
    for (const [mtl, color] of [
      [`${directory.url}other.mtl`, GREEN],
      [null, RED],
    ]) {
      expect(await setAttributes(element, { mtl }).ready).to.equal(element.model);
      expectNear(readCanvasPixels(element).getPixel(100, 100), color);
    }
    expect([events.length, await directory.countRequests('model.obj')]).to.eql([2, 1]);
  });

  it('does not fetch the OBJ again after its own library failed', async () => {
    const { element, directory } = await loadPanel({ ...FILES, 'model.mtl': { status: 503 } });
    element.mtl = `${directory.url}other.mtl`;
    expect((await element.ready).warnings).to.eql([]);
    expect(await directory.countRequests('model.obj')).to.equal(1);
  });

  it('does not fetch the OBJ again if resolveUrl is a new function', async () => {
    const { element, directory } = await startLoad(FILES);
    element.resolveUrl = () => undefined;
    await element.ready;
    const requestCount = await directory.countRequests('model.obj');
    element.resolveUrl = () => undefined;
    element.mtl = `${directory.url}other.mtl`;
    expect((await element.ready).warnings).to.eql([]);
    expect(await directory.countRequests('model.obj')).to.equal(requestCount);
  });

  for (const name of ['other.mtl', 'green.png']) {
    it(`keeps the model and its materials, with ready pending, until ${name} arrives`, async () => {
      const { element, directory } = await loadPanel({
        ...FILES,
        [name]: { body: FILES[name], pauseOffset: 5 },
      });
      const previousReady = element.ready;
      element.mtl = `${directory.url}other.mtl`;
      expect(element.ready).not.to.equal(previousReady);
      let isReady = false;
      element.ready.then(() => (isReady = true));
      const colors = new Set();
      const recordFrame = () => {
        expect(element.model).not.to.equal(null);
        colors.add(readCanvasPixels(element).getPixel(100, 100).join());
      };
      await waitUntil(() => {
        recordFrame();
        return directory.countRequests(name);
      });
      // A frame that is rendered meanwhile uses the previous materials.
      element.shininess = 5;
      await waitForFrames(3);
      recordFrame();
      expect(isReady).to.equal(false);
      directory.resumeResponses();
      await waitUntil(() => {
        recordFrame();
        return isReady;
      });
      expect([...colors]).to.eql([RED.join(), GREEN.join()]);
    });
  }

  it("keeps the user's camera and the group styles set by script", async () => {
    const { element, directory } = await loadPanel();
    element.model.groups[0].style.opacity = 0.5;
    const initialOrbit = getOrbitDegrees(element);
    getShadowPart(element, 'canvas').focus();
    await sendBrowserCommand('keyboard.press', 'ArrowLeft');
    await waitUntil(() => getOrbitDegrees(element)[0] !== initialOrbit[0]);
    let orbit;
    await waitUntil(async () => {
      orbit = getOrbitDegrees(element);
      await waitForFrames(3);
      return getOrbitDegrees(element).join() === orbit.join();
    });
    element.mtl = `${directory.url}other.mtl`;
    await element.ready;
    expect(element.model.groups[0].style.opacity).to.equal('0.5');
    expectNear(await getCenterPixel(element), [0, 255, 0, 128]);
    expectNear(getOrbitDegrees(element), orbit, 0.1);
  });

  it('applies only the last value', async () => {
    const { element, directory } = await loadPanel({
      ...FILES,
      'slow.mtl': { body: 'newmtl m\nKd 0 0 1', pauseOffset: 5 },
    });
    const events = recordEvents(element, 'load');
    element.mtl = `${directory.url}slow.mtl`;
    await waitUntil(() => directory.countRequests('slow.mtl'));
    element.mtl = `${directory.url}other.mtl`;
    await element.ready;
    await directory.resumeResponses();
    expectNear(await getCenterPixel(element), GREEN);
    expect(events).to.have.length(1);
  });
});
