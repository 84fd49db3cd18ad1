// Its `load` precedes its first frame, so this waits for one.
import { ModelViewerElement } from '@google/model-viewer';

ModelViewerElement.meshoptDecoderLocation = '/viewers/meshopt-decoder.js';

globalThis.loadModel = async (url) => {
  const element = Object.assign(document.createElement('model-viewer'), { src: url });
  element.style.cssText = 'width: 800px; height: 600px';
  await new Promise((resolve, reject) => {
    element.addEventListener('error', ({ detail }) => reject(detail.sourceError));
    document.body.appendChild(element).addEventListener('load', resolve);
  });
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
};
