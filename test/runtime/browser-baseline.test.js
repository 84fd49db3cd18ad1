import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { expectModelsLoad, openIframe } from '../support/iframe.js';

/** Runs in the iframe, before the element's script. */
function deleteApis(apis) {
  for (const [owner, name] of apis.filter((path) => path.length === 2)) {
    const key = name.startsWith('@@') ? Symbol[name.slice(2)] : name;
    if (owner === 'Window') Reflect.deleteProperty(window, key);
    for (const target of [window[owner], window[owner]?.prototype]) {
      if (target && key) Reflect.deleteProperty(target, key);
    }
  }
  for (const [name] of apis.filter((path) => path.length === 1))
    Reflect.deleteProperty(window, name);
}

describe('oldest supported browsers', () => {
  it('have every API that loading, picking, hotspots and snapshots use', async () => {
    const apis = await executeServerCommand('unsupported-apis');
    // Without workers, their code runs in the realm whose APIs are deleted.
    const { element, errors, iframeWindow } = await openIframe({
      policy: "worker-src 'none'",
      setupScript: `(${deleteApis})(${JSON.stringify(apis)});`,
    });
    expect('bytes' in iframeWindow.Blob.prototype).to.equal(false);
    await expectModelsLoad(element);

    Object.assign(element, { shadow: true, ground: true, wireframe: true, normals: 'smooth' });
    element.innerHTML = '<b slot="hotspot" data-position="0 0 0">A</b>';
    for (const path of ['zip/model.zip', 'texture-tga/model.obj', 'gzip/model.obj.gz']) {
      element.src = `/fixtures/cases/${path}`;
      expect([...(await element.ready).warnings]).to.eql([]);
    }
    element.src = '/fixtures/gltf/cube-draco.glb';
    expect(
      (await element.load(await element.exportGlb({ maxTriangles: 10 }))).triangles,
    ).to.be.within(1, 10);
    expect(
      (await element.load(new Blob(['v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3']))).triangles,
    ).to.equal(1);
    const { left, top, width, height } = element.getBoundingClientRect();
    expect(await element.pick(left + width / 2, top + height / 2)).not.to.equal(null);
    expect((await element.toBlob()).size).to.be.above(100);
    expect([...errors].filter((error) => error !== 'worker-src')).to.eql([]);
  });
});
