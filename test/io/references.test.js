import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { createModelElement, loadModel, setAttributes } from '../support/dom.js';
import { createTexturedFiles, SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { otherOrigin, serveFiles } from '../support/server.js';
import { RED_PNG } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';

describe('reference resolution', () => {
  it('tries the path relative to the redirected URL, then the base name, then textures/', async () => {
    const targetDirectory = await serveFiles(
      createTexturedFiles('..\\old\\a.png', {
        'textures/a.png': RED_PNG,
        'a.png': '<!DOCTYPE html><p>Home',
      }),
    );
    const redirectDirectory = await serveFiles({
      'model.obj': { status: 302, headers: { location: `${targetDirectory.url}model.obj` } },
    });
    const element = createModelElement(`src="${redirectDirectory.url}model.obj" ${AMBIENT_ONLY}`);
    expect((await element.ready).warnings).to.eql([]);
    expectNear(await getCenterPixel(element), RED);
  });

  it('makes no cross-origin request unless resolveUrl returns the URL', async () => {
    const crossOriginDirectory = await serveFiles({ 'a.png': RED_PNG });
    const textureUrl = `${otherOrigin}${crossOriginDirectory.url}a.png`;
    for (const path of [
      textureUrl,
      textureUrl.replace('http:', ''),
      textureUrl.replace('http:', '').replaceAll('/', '\\'),
    ]) {
      expectNear(
        await getCenterPixel(await loadModel(createTexturedFiles(path), AMBIENT_ONLY)),
        BLUE,
      );
    }
    expect(await crossOriginDirectory.getRequestedNames()).to.eql([]);
    const element = await loadModel(createTexturedFiles(textureUrl), AMBIENT_ONLY);
    element.resolveUrl = (reference, url) => `${url}?signed=${reference.length}`;
    expectNear(await getCenterPixel(element), RED);
    expect((await crossOriginDirectory.getRequests())[0].search).to.equal(
      `?signed=${textureUrl.length}`,
    );
  });

  it('calls resolveUrl and fetches once per reference, even if the URLs differ each time', async () => {
    const directory = await serveFiles(createTexturedFiles('a.png', { 'a.png': RED_PNG }));
    const references = [];
    const element = createModelElement(`src="${directory.url}model.obj"`);
    element.resolveUrl = (reference, url) => `${url}?nonce=${references.push(reference)}`;
    await element.ready;
    expect(references).to.eql(['model.mtl', 'a.png']);
    expect(await directory.getRequestedNames()).to.eql(['model.obj', 'model.mtl', 'a.png']);
  });

  it('matches a usemtl name followed by a comment', async () => {
    const files = {
      'model.obj': `mtllib a.mtl\nusemtl m # red\n${SQUARE}`,
      'a.mtl': 'newmtl m\nKd 1 0 0',
    };
    expectNear(await getCenterPixel(await loadModel(files, AMBIENT_ONLY)), RED);
  });

  it('overrides mtllib with the mtl attribute', async () => {
    const element = await loadModel(
      createTexturedFiles('a.png', { 'a.png': RED_PNG, 'other.mtl': 'newmtl m\nKd 0 0 1' }),
      AMBIENT_ONLY,
    );
    expectNear(
      await getCenterPixel(
        setAttributes(element, { mtl: element.src.replace('model.obj', 'other.mtl') }),
      ),
      BLUE,
    );
  });

  it('sends cross-origin cookies only with use-credentials', async () => {
    document.cookie = 'member=yes; path=/';
    for (const [mode, cookie] of [
      ['anonymous', undefined],
      ['use-credentials', 'member=yes'],
    ]) {
      const directory = await serveFiles(createTexturedFiles('a.png', { 'a.png': RED_PNG }));
      await createModelElement(
        `crossorigin="${mode}" src="${otherOrigin}${directory.url}model.obj"`,
      ).ready;
      expect((await directory.getRequests()).map((request) => request.cookie)).to.eql([
        cookie,
        cookie,
        cookie,
      ]);
    }
  });

  it('loads a data: URL, and caps the warnings for missing textures', async () => {
    expect(
      (
        await createModelElement(`src="data:,${encodeURIComponent(`mtllib a.mtl\n${SQUARE}`)}"`)
          .ready
      ).triangles,
    ).to.equal(2);
    const generateLines = (formatLine) =>
      Array.from({ length: 30 }, (_, i) => formatLine(i)).join('\n');
    const { model } = await loadModel({
      'model.obj': `mtllib a.mtl\n${generateLines((i) => `usemtl m${i}\n${SQUARE}`)}`,
      'a.mtl': generateLines((i) => `newmtl m${i}\nmap_Kd ${i}.png`),
    });
    expect(model.warnings).to.have.length(20);
    expect(model.warnings.at(-1).message).to.contain('30 files');
  });
});
