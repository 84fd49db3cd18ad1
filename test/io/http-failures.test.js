import { expect } from 'chai';
import { expectNear, expectOneWarning, expectRejection } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { loadModel, startLoad } from '../support/dom.js';
import { createSphereObj, createTexturedFiles, SQUARE, UV_SQUARE } from '../support/models.js';
import { getCenterPixel, readCanvasPixels } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GREEN_PNG, RED_PNG } from '../support/textures.js';
import { interceptStallTimeouts } from '../support/timers.js';
import { AMBIENT_ONLY } from '../support/views.js';
import { waitForEvent, waitUntil } from '../support/wait.js';

const FILES = createTexturedFiles('a.png', { 'a.png': RED_PNG });
const REFERENCE_WARNING_CODES = { 'model.mtl': 'missing-library', 'a.png': 'missing-texture' };

/** Starts to load FILES, with the `serveFiles` options `faults` on the file `name`. */
const startFaultyLoad = (name, faults) =>
  startLoad({ ...FILES, [name]: { body: FILES[name], ...faults } }, AMBIENT_ONLY);

describe('transient failures', () => {
  for (const name of Object.keys(FILES)) {
    for (const fault of [{ status: 500 }, { status: 503 }, { disconnectOffset: 5 }]) {
      it(`are retried once: ${name} with ${JSON.stringify(fault)}`, async () => {
        const { element, directory } = await startFaultyLoad(name, { initialResponses: [fault] });
        expect(await element.ready).to.deep.include({ triangles: 2, warnings: [] });
        expectNear(await getCenterPixel(element), RED);
        expect(await directory.countRequests(name)).to.equal(2);
      });
    }
  }

  it('do not duplicate the faces that were parsed before a reset', async () => {
    const body = createSphereObj(40);
    const initialResponses = [{ disconnectOffset: body.length - 100 }];
    const { element } = await startLoad({ 'model.obj': { body, initialResponses } });
    expect(await element.ready).to.deep.include({ triangles: 4 * 40 ** 2, warnings: [] });
  });
});

describe('persistent failures', () => {
  for (const [status, requestCount] of [
    [401, 1],
    [403, 1],
    [429, 1],
    [503, 2],
  ]) {
    it(`reject a model with status ${status} after ${requestCount} request(s)`, async () => {
      const { element, directory } = await startFaultyLoad('model.obj', { status });
      const { code, message } = await expectRejection(element.ready);
      expect([code, await directory.countRequests('model.obj')]).to.eql(['http', requestCount]);
      expect(message).to.contain(status);
    });

    it(`report status ${status} of a texture, and try no other candidate`, async () => {
      const files = createTexturedFiles('red/a.png', {
        'red/a.png': { status },
        'a.png': GREEN_PNG,
        'textures/a.png': GREEN_PNG,
      });
      const { element, directory } = await startLoad(files, AMBIENT_ONLY);
      expectOneWarning(await element.ready, 'missing-texture', new RegExp(`${status}`));
      expect(element.model.warnings[0].message).not.to.contain('not found');
      expectNear(await getCenterPixel(element), BLUE);
      expect(await directory.getRequestedNames()).to.eql([
        'model.obj',
        'model.mtl',
        ...Array(requestCount).fill('red/a.png'),
      ]);
    });

    it(`report status ${status} of a library, and do not try the default library`, async () => {
      const { element, directory } = await startLoad({
        ...FILES,
        'model.obj': `mtllib a.mtl\nusemtl m\n${SQUARE}`,
        'a.mtl': { status },
      });
      expectOneWarning(await element.ready, 'missing-library', new RegExp(`${status}`));
      expect(await directory.getRequestedNames()).to.eql([
        'model.obj',
        ...Array(requestCount).fill('a.mtl'),
      ]);
    });
  }

  it('reject a model after its second reset', async () => {
    const { element, directory } = await startFaultyLoad('model.obj', { disconnectOffset: 5 });
    expect((await expectRejection(element.ready)).code).to.equal('network');
    expect(await directory.countRequests('model.obj')).to.equal(2);
  });

  for (const [name, code] of Object.entries(REFERENCE_WARNING_CODES)) {
    it(`report the second reset of ${name}, and try no other candidate`, async () => {
      const { element, directory } = await startFaultyLoad(name, { disconnectOffset: 5 });
      expectOneWarning(await element.ready, code);
      expect(element.model.warnings[0].message).not.to.contain('not found');
      const requestedNames = await directory.getRequestedNames();
      expect(requestedNames.filter((path) => path.endsWith(name))).to.eql([name, name]);
    });
  }
});

describe('a missing reference', () => {
  for (const status of [404, 410]) {
    it(`falls back to the next candidate after status ${status}`, async () => {
      const files = createTexturedFiles('old/a.png', { 'old/a.png': { status }, 'a.png': RED_PNG });
      const { element, directory } = await startLoad(files, AMBIENT_ONLY);
      expect((await element.ready).warnings).to.eql([]);
      expectNear(await getCenterPixel(element), RED);
      expect(await directory.countRequests('old/a.png')).to.equal(1);
    });
  }

  it('falls back to a lowercase extension', async () => {
    const element = await loadModel(
      {
        'model.obj': `mtllib Oak.MTL\nusemtl m\n${UV_SQUARE}`,
        'Oak.mtl': 'newmtl m\nmap_Kd Wood.PNG',
        'textures/Wood.png': RED_PNG,
      },
      AMBIENT_ONLY,
    );
    expectNear(await getCenterPixel(element), RED);
  });
});

describe('an unrequested 206 response', () => {
  const createRangeResponse = (body, totalSize) => {
    const { size } = new Blob([body]);
    return {
      body,
      status: 206,
      headers: { 'content-range': `bytes 0-${size - 1}/${totalSize ?? size}` },
    };
  };

  it('is a network error if the model is partial', async () => {
    const { element } = await startLoad({ 'model.obj': createRangeResponse(SQUARE, 9999) });
    const { code, message } = await expectRejection(element.ready);
    expect(code).to.equal('network');
    expect(message).to.contain('206');
  });

  for (const [name, code] of Object.entries(REFERENCE_WARNING_CODES)) {
    it(`is a warning if ${name} is partial`, async () => {
      const { element } = await startFaultyLoad(name, createRangeResponse(FILES[name], 9999));
      expectOneWarning(await element.ready, code, /206/);
    });
  }

  it('loads if it is complete', async () => {
    const entries = Object.entries(FILES).map(([name, body]) => [name, createRangeResponse(body)]);
    expectNear(
      await getCenterPixel(await loadModel(Object.fromEntries(entries), AMBIENT_ONLY)),
      RED,
    );
  });
});

describe('the stall timeout', () => {
  for (const [phase, fault] of Object.entries({
    headers: { isStalled: true },
    body: { pauseOffset: 5 },
  })) {
    it(`rejects a model with stalled ${phase}, closes the connection, and retries when src is set again`, async () => {
      const expireUntilSettled = interceptStallTimeouts();
      const { element, directory } = await startFaultyLoad('model.obj', fault);
      if (fault.isStalled) await waitUntil(() => directory.countRequests('model.obj'));
      else await waitForEvent(element, 'progress');
      const { code, message } = await expectRejection(expireUntilSettled(element.ready));
      expect(code).to.equal('network');
      expect(message).to.contain('30 s');
      await waitUntil(async () =>
        (await directory.getRequests()).every(({ isClosed }) => isClosed),
      );
      await serveFiles(FILES, directory.url);
      element.setAttribute('src', element.src);
      expect((await element.ready).triangles).to.equal(2);
    });

    for (const [name, code] of Object.entries(REFERENCE_WARNING_CODES)) {
      it(`warns about ${name} with stalled ${phase}`, async () => {
        const expireUntilSettled = interceptStallTimeouts();
        const { element, directory } = await startFaultyLoad(name, fault);
        // Once the geometry is drawn, the model's own timeout is no longer pending.
        await waitUntil(
          async () =>
            (await directory.countRequests(name)) && readCanvasPixels(element).area > 1000,
        );
        expectOneWarning(await expireUntilSettled(element.ready), code, /30 s/);
        expect(await directory.countRequests(`textures/${name}`)).to.equal(0);
      });
    }
  }
});
