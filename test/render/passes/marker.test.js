import { expect } from 'chai';
import { expectNear } from '../../support/assertions.js';
import { BLUE } from '../../support/colors.js';
import { loadModel, setAttributes } from '../../support/dom.js';
import { createMarkerAttributes } from '../../support/markers.js';
import { SQUARE } from '../../support/models.js';
import { waitForPixels } from '../../support/pixels.js';

const MARKER_RADIUS = 0.06;

describe('light marker pass', () => {
  it('renders an antialiased sphere silhouette in perspective', async () => {
    // One scene unit is √2 file units. The camera is 1 file unit from the marker, and faces away
    // from the square.
    const element = await loadModel(
      SQUARE,
      'field-of-view="20deg" camera-orbit="180deg 90deg 1" camera-target="0 0 -5" light-marker light-space="file" light-position="0 0 -5" cull-face',
    );
    const pixels = await waitForPixels(element);
    const radius = (100 * Math.tan(Math.asin(MARKER_RADIUS * Math.SQRT2))) / Math.tan(Math.PI / 18);
    expect(pixels.area).to.be.closeTo(Math.PI * radius ** 2, 25);
    expect(pixels.data.filter((alpha, i) => i % 4 === 3 && alpha % 255).length).to.be.above(
      radius * 4,
    );
  });

  it('writes spherical depth, so a plane intersects the marker in a circle', async () => {
    const radius = MARKER_RADIUS * Math.SQRT2;
    const element = await loadModel(SQUARE, createMarkerAttributes(-0.6 * radius));
    const blob = await element.toBlob({ width: 2000 });
    const context = new OffscreenCanvas(2000, 1).getContext('2d');
    context.drawImage(await createImageBitmap(blob), 0, -1000);
    const width = context
      .getImageData(0, 0, 2000, 1)
      .data.filter((red, i) => i % 4 === 0 && red > 100).length;
    expect(width).to.be.closeTo(2 * 0.8 * radius * 500, 2);
    expectNear(
      (await waitForPixels(setAttributes(element, { 'light-position': '0 0 -0.2' }))).getPixel(
        100,
        100,
      ),
      BLUE,
    );
  });
});
