// Appended to dist/lit-model.js, so that every viewer loads in one request.

// A frame ends with the copy to the element's 2D canvas. readPixels blocks until the GPU finishes.
const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (source, ...rest) {
  drawImage.call(this, source, ...rest);
  // A converged frame goes through a canvas of its own, and is no response to input.
  const gl = this.canvas.isConnected && source.getContext('webgl2');
  if (!gl) return;
  gl.readPixels(0, 0, 1, 1, 6408, 5121, new Uint8Array(4));
  globalThis.onFrame?.();
};

globalThis.loadModel = async (url) => {
  const element = document.createElement('lit-model');
  element.style.cssText = 'width: 800px; height: 600px; max-height: none';
  element.src = url;
  const { triangles, bounds } = await document.body.appendChild(element).ready;
  return { triangles, size: bounds.max.map((max, axis) => max - bounds.min[axis]) };
};
