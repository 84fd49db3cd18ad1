import { expect } from 'chai';
import { expectNear, expectOneWarning } from '../support/assertions.js';
import { RED } from '../support/colors.js';
import { createModelElement, loadModel, startLoad } from '../support/dom.js';
import { createTexturedFiles, SQUARE, UV_SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { createRedirect, otherOrigin, serveFiles } from '../support/server.js';
import { RED_PNG, RED_TEXTURED_FILES } from '../support/textures.js';
import { AMBIENT_ONLY } from '../support/views.js';

/** Returns the path of the `serveFiles` directory `url`, relative to any other such directory. */
const getRelativePath = (url) => url.replace('/files', '..');

describe('reference policy', () => {
  it('sends no query string', async () => {
    const directory = await serveFiles({});
    const baseUrl = location.origin + directory.url;
    await serveFiles(
      {
        'model.obj': `mtllib ${baseUrl}go?to=lib.mtl\nmtllib model.mtl\nusemtl m\n${UV_SQUARE}`,
        'model.mtl': `newmtl m\nmap_Kd ${baseUrl}a.png?action=delete\nmap_Ks b.png?action=delete`,
      },
      directory.url,
    );
    await createModelElement(`src="${directory.url}model.obj"`).ready;
    expect((await directory.getRequests()).filter(({ search }) => search)).to.eql([]);
  });

  for (const name of ['logout', 'logout.php', 'a.png/logout', 'logout#.png', 'logout?.png']) {
    it(`does not request the endpoint of "${name}" outside the model's directory`, async () => {
      const outside = await serveFiles({});
      for (const baseUrl of [getRelativePath(outside.url), location.origin + outside.url]) {
        const { model } = await loadModel(createTexturedFiles(baseUrl + name));
        expectOneWarning(model, 'missing-texture');
        await loadModel(`mtllib ${baseUrl}${name}\n${SQUARE}`);
      }
      const requestedNames = await outside.getRequestedNames();
      expect(requestedNames.filter((path) => !path.endsWith('.png'))).to.eql([]);
    });
  }

  it("treats a sibling whose name starts with the directory's name as outside", async () => {
    const directory = await serveFiles({
      'car/model.obj': `mtllib model.mtl\nusemtl m\n${UV_SQUARE}`,
      'car/model.mtl': 'newmtl m\nmap_Kd ../cart/clear',
    });
    await createModelElement(`src="${directory.url}car/model.obj"`).ready;
    expect(await directory.getRequestedNames()).not.to.include('cart/clear');
  });

  it("applies the model's directory to the textures of a library outside it", async () => {
    const outside = await serveFiles({
      'lib.mtl': 'newmtl m\nmap_Kd a.PNG\nmap_Ks logout',
      'a.PNG': RED_PNG,
    });
    const element = await loadModel(
      `mtllib ${getRelativePath(outside.url)}lib.mtl\nusemtl m\n${UV_SQUARE}`,
      AMBIENT_ONLY,
    );
    expectNear(await getCenterPixel(element), RED);
    expect(await outside.getRequestedNames()).to.eql(['lib.mtl', 'a.PNG']);
  });

  it("names an unsupported image format outside the model's directory", async () => {
    const outside = await serveFiles({ 'a.dds': 'DDS '.padEnd(128, '\0') });
    const { model } = await loadModel(createTexturedFiles(`${getRelativePath(outside.url)}a.dds`));
    expectOneWarning(model, 'missing-texture', /is a DDS file/);
  });

  it("allows any extension inside the model's directory", async () => {
    const element = await loadModel(
      createTexturedFiles('maps/wood', { 'maps/wood': RED_PNG }),
      AMBIENT_ONLY,
    );
    expectNear(await getCenterPixel(element), RED);
  });

  it('is overridden by an async resolveUrl', async () => {
    const target = await serveFiles({ 'a.png': RED_PNG });
    const outside = await serveFiles({ image: createRedirect(`${otherOrigin}${target.url}a.png`) });
    const { element } = await startLoad(
      createTexturedFiles(`${getRelativePath(outside.url)}image`),
      AMBIENT_ONLY,
    );
    element.resolveUrl = async (_, url) => `${url}?signed`;
    expect((await element.ready).warnings).to.eql([]);
    expectNear(await getCenterPixel(element), RED);
    expect((await outside.getRequests()).map(({ search }) => search)).to.eql(['?signed']);
  });

  it('skips a candidate for which resolveUrl resolves to null, and keeps the default for undefined', async () => {
    const directory = await serveFiles(RED_TEXTURED_FILES);
    const element = createModelElement(`src="${directory.url}model.obj"`);
    element.resolveUrl = async (reference) => (reference === 'a.png' ? null : undefined);
    expectOneWarning(await element.ready, 'missing-texture');
    expect(await directory.getRequestedNames()).to.eql(['model.obj', 'model.mtl']);
  });
});
