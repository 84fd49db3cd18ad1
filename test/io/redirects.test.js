import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { loadModel } from '../support/dom.js';
import { createTexturedFiles, SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { createRedirect, otherOrigin, serveFiles } from '../support/server.js';
import { GREEN_PNG, RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';

describe('a redirected model', () => {
  const { 'model.obj': obj, ...references } = createTexturedFiles('a.png', { 'a.png': RED_PNG });

  /** Loads a model beside `requestedFiles` that redirects to one beside `finalFiles`. */
  async function loadRedirectedModel(requestedFiles, finalFiles, finalOrigin = '') {
    const { url } = await serveFiles({ 'model.obj': obj, ...finalFiles });
    const element = await loadModel(
      { ...requestedFiles, 'model.obj': createRedirect(`${finalOrigin}${url}model.obj`) },
      AMBIENT_ONLY,
    );
    return { warnings: element.model.warnings, color: await getCenterPixel(element) };
  }

  it('prefers the references beside the final URL', async () => {
    const requestedFiles = { 'model.mtl': 'newmtl m\nKd 0 1 0', 'a.png': GREEN_PNG };
    expect(await loadRedirectedModel(requestedFiles, references)).to.eql({
      warnings: [],
      color: RED,
    });
  });

  for (const status of [403, 503]) {
    it(`reports status ${status} beside the final URL, and shows no other file`, async () => {
      const { warnings, color } = await loadRedirectedModel(
        {},
        { ...references, 'a.png': { status }, 'textures/a.png': GREEN_PNG },
      );
      expectOneWarning({ warnings }, 'missing-texture', new RegExp(`status ${status}`));
      expectNear(color, BLUE);
    });
  }

  it('tries every candidate beside the requested URL if the final URL is signed', async () => {
    const { url } = await serveFiles({ 'model.obj': obj, 'a.png': { status: 403 } });
    const files = {
      'model.obj': createRedirect(`${url}model.obj?signature=1`),
      'model.mtl': references['model.mtl'],
      'textures/a.png': RED_PNG,
    };
    expectNear(await getCenterPixel(await loadModel(files, AMBIENT_ONLY)), RED);
  });

  for (const status of [404, 403, 503]) {
    for (const [originName, origin] of [
      ['the same', ''],
      ['another', otherOrigin],
    ]) {
      it(`falls back to the requested URL after status ${status} on ${originName} origin`, async () => {
        expect(await loadRedirectedModel(references, { 'model.mtl': { status } }, origin)).to.eql({
          warnings: [],
          color: RED,
        });
      });
    }
  }
});

describe('a redirected reference', () => {
  it("is followed inside the model's directory", async () => {
    const files = createTexturedFiles('a.png', {
      'a.png': createRedirect('v2/a.png'),
      'v2/a.png': RED_PNG,
    });
    expectNear(await getCenterPixel(await loadModel(files, AMBIENT_ONLY)), RED);
  });

  for (const [name, code] of [
    ['lib.mtl', 'missing-library'],
    ['a.png', 'missing-texture'],
  ]) {
    for (const pathType of ['relative', 'absolute']) {
      it(`is refused outside the model's directory: ${name} by ${pathType} URL`, async () => {
        const target = await serveFiles({ 'lib.mtl': 'newmtl m\nKd 1 0 0', 'a.png': RED_PNG });
        const { url } = await serveFiles({
          [name]: createRedirect(otherOrigin + target.url + name),
        });
        const path =
          (pathType === 'relative' ? url.replace('/files', '..') : location.origin + url) + name;
        const element = await loadModel(
          code === 'missing-library'
            ? `mtllib ${path}\nusemtl m\n${SQUARE}`
            : createTexturedFiles(path),
        );
        expect(await target.getRequestedNames()).to.eql([]);
        expectOneWarning(element.model, code, /redirect/);
      });
    }
  }

  it("does not make a library's final origin trusted", async () => {
    const images = await serveFiles({ 'b.png': RED_PNG });
    const target = await serveFiles({
      'model.mtl': `newmtl m\nmap_Kd a.png\nmap_Ks ${otherOrigin}${images.url}b.png`,
      'a.png': RED_PNG,
    });
    await loadModel(
      createTexturedFiles('a.png', {
        'model.mtl': createRedirect(`${otherOrigin}${target.url}model.mtl`),
      }),
    );
    expect((await target.getRequestedNames()).filter((name) => name !== 'model.mtl')).to.eql([]);
    expect(await images.getRequestedNames()).to.eql([]);
  });
});
