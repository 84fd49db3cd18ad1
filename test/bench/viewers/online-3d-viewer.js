import { EmbeddedViewer } from 'online-3d-viewer';

globalThis.loadModel = (url, libraryUrl) =>
  new Promise((resolve, onModelLoadFailed) => {
    const container = document.body.appendChild(document.createElement('div'));
    container.style.cssText = 'width: 800px; height: 600px';
    const onModelLoaded = () => {
      container
        .querySelector('canvas')
        .getContext('webgl2')
        .readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
      resolve({ triangles: viewer.GetModel().TriangleCount() });
    };
    const viewer = new EmbeddedViewer(container, { onModelLoaded, onModelLoadFailed });
    viewer.LoadModelFromUrlList([url, libraryUrl].filter(Boolean));
  });
