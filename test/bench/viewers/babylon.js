import { CreateViewerForCanvas } from '@babylonjs/viewer';

globalThis.loadModel = async (url) => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 800px; height: 600px';
  const { promise, resolve } = Promise.withResolvers();
  const viewer = await CreateViewerForCanvas(canvas, { engine: 'WebGL', onInitialized: resolve });
  await viewer.loadModel(url);
  const { scene } = await promise;
  await scene.whenReadyAsync();
  scene.render();
  canvas.getContext('webgl2').readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
  return {};
};
