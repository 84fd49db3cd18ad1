import { expect } from 'chai';
import { expectRejection } from '../support/assertions.js';
import { getShadowPart } from '../support/dom.js';
import { expectModelsLoad, fetchDistFile, openIframe } from '../support/iframe.js';
import { createBoxObj } from '../support/models.js';
import { computeMaxDifference, readBlobPixels } from '../support/pixels.js';
import { otherOrigin, serveFiles } from '../support/server.js';

const STRICT_CSP = "default-src 'self'; require-trusted-types-for 'script'";
const DOCUMENTED_CSP = `${STRICT_CSP}; worker-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'; trusted-types lit-model`;

/** Opens an iframe whose script is a renamed, cross-origin copy with no file beside it. */
async function openWithLoneScript() {
  const directory = await serveFiles({ 'viewer.js': await fetchDistFile('lit-model.js') });
  const scripts = [`${otherOrigin}${directory.url}viewer.js`];
  return { ...(await openIframe({ scripts })), directory };
}

describe('a renamed script with no file beside it', () => {
  it('loads models from another origin', async () => {
    const { element, errors, directory } = await openWithLoneScript();
    await expectModelsLoad(element);
    Object.assign(element, { shadow: true, wireframe: true, src: 'model.obj' });
    await expectModelsLoad(element);
    expect([await directory.getRequestedNames(), [...errors]]).to.eql([['viewer.js'], []]);
  });

  it('has load(files), hotspots, pick, toBlob and shadows', async () => {
    const { element, errors, directory } = await openWithLoneScript();
    element.innerHTML = '<b slot="hotspot" data-position="0 0 0">A</b>';
    await element.load(new File([createBoxObj(1, 1, 1)], 'box.obj'));
    expect(parseFloat(element.firstChild.style.left)).to.be.closeTo(50, 1);
    const { left, top, width, height } = element.getBoundingClientRect();
    const { position } = await element.pick(left + width / 2, top + height / 2);
    expect(position[2]).to.be.closeTo(1, 1e-5);

    Object.assign(element, { lightPosition: null, lightIntensity: 1, ambientColor: null });
    const plain = await readBlobPixels(await element.toBlob());
    Object.assign(element, { ground: true, shadow: true });
    const shadowed = await readBlobPixels(await element.toBlob());
    expect(computeMaxDifference(plain, shadowed)).to.be.above(30);
    expect([await directory.getRequestedNames(), [...errors]]).to.eql([['viewer.js'], []]);
  });

  it('names a missing decoder, and finds it at decoderBaseUrl', async () => {
    const { element } = await openWithLoneScript();
    element.src = '/fixtures/cases/texture-tga/model.obj';
    expect((await element.ready).warnings[0].message).to.match(/\.tga.*lit-model-tga\.js/);
    element.src = '/fixtures/cases/zip/model.zip';
    expect((await expectRejection(element.ready)).message).to.contain('lit-model-zip.js');

    for (const baseUrl of ['/dist', `${otherOrigin}/dist/`]) {
      element.constructor.decoderBaseUrl = baseUrl;
      for (const path of ['zip/model.zip', 'texture-tga/model.obj']) {
        element.src = `/fixtures/cases/${path}`;
        expect([...(await element.ready).warnings]).to.eql([]);
      }
    }
  });
});

describe('script bundle', () => {
  it('resolves decoders against the script URL', async () => {
    const { element } = await openIframe({ scripts: [`${otherOrigin}/dist/lit-model.js`] });
    element.src = '/fixtures/cases/zip/model.zip';
    expect((await element.ready).triangles).to.equal(2);
  });

  for (const policy of [undefined, DOCUMENTED_CSP]) {
    it(`can be evaluated twice without errors${policy ? ', under a CSP' : ''}`, async () => {
      const { element, errors } = await openIframe({
        scripts: ['/dist/lit-model.js?1', '/dist/lit-model.js?2'],
        policy,
      });
      Object.assign(element, { ground: true, shadow: true });
      await expectModelsLoad(element);
      expect([...errors]).to.eql([]);
    });
  }

  it('loads models under a strict CSP, with or without workers', async () => {
    for (const policy of [STRICT_CSP, `${STRICT_CSP}; worker-src 'none'`])
      await expectModelsLoad((await openIframe({ policy })).element);
  });

  it('causes no violation under the documented CSP', async () => {
    const { element, errors } = await openIframe({ policy: DOCUMENTED_CSP });
    Object.assign(element, { ground: 'red', shadow: true });
    await expectModelsLoad(element);
    element.src = '/fixtures/cases/texture-tga/model.obj';
    expect([...(await element.ready).warnings, ...errors]).to.eql([]);
    await element.updateComplete;
    expect(getShadowPart(element, 'progress').firstElementChild.style.width).to.equal('100%');
  });

  if (window.trustedTypes) {
    it("leaves the lit-html policy name to the page's own copy of Lit", async () => {
      const { element, errors, iframeWindow } = await openIframe({
        policy: `${DOCUMENTED_CSP} lit-html`,
      });
      await expectModelsLoad(element);
      const { trustedTypes } = iframeWindow;
      expect(Object.keys(trustedTypes)).to.eql([]);
      expect([trustedTypes.createPolicy('lit-html', {}).name, ...errors]).to.eql(['lit-html']);
    });
  }

  it('shows the poster and a no-webgl error when WebGL2 is unavailable', async () => {
    const { element, errors } = await openIframe({
      setupScript: 'HTMLCanvasElement.prototype.getContext = () => null;',
    });
    expect((await expectRejection(element.ready)).code).to.equal('no-webgl');
    await element.updateComplete;
    expect(getShadowPart(element, 'error').textContent).to.match(/model\.obj.*WebGL2/);
    expect([getShadowPart(element, 'poster').checkVisibility(), ...errors]).to.eql([true]);
  });
});
