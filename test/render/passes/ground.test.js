import { expect } from 'chai';
import { expectNear } from '../../support/assertions.js';
import { BLUE, encodeGray, RED, TRANSPARENT } from '../../support/colors.js';
import { loadModel, setAttributes } from '../../support/dom.js';
import { createBoxObj } from '../../support/models.js';
import { computeMaxDifference, waitForPixels } from '../../support/pixels.js';
import { projectToPixel, TOP_VIEW } from '../../support/views.js';

describe('ground pass', () => {
  it("uses the model's lighting equation, and is culled from below", async () => {
    const litGroundAttributes =
      'ground="white" ambient-color="#000" light-type="directional" light-position="3 4 0"';
    const pixels = await waitForPixels(
      await loadModel(createBoxObj(0.2, 1, 0.2), `${litGroundAttributes} ${TOP_VIEW}`),
    );
    expectNear(pixels.getPixel(...projectToPixel(0.7, 0)), encodeGray(0.8));
    const elementFromBelow = await loadModel(
      createBoxObj(0.2, 1, 0.2),
      `${litGroundAttributes} camera-orbit="0deg 150deg"`,
    );
    const groundPixels = await waitForPixels(elementFromBelow);
    expect(
      computeMaxDifference(
        groundPixels,
        await waitForPixels(setAttributes(elementFromBelow, { ground: null })),
      ),
    ).to.equal(0);
  });

  it("intersects each pixel's ray with the plane at the model's minimum height", async () => {
    // The light is 0.5 above the ground at x = 1, so N·L = 0.5 / |p - light| at ground point p.
    const element = await loadModel(
      createBoxObj(0.01, 2, 0.01),
      'ground="white" ambient-color="#000" light-space="file" light-position="1 -1.5 0" camera-target="0 -2 0" camera-orbit="0deg 60deg 4" field-of-view="60deg"',
    );
    const pixels = await waitForPixels(element);
    const [sin, cos, tanHalfFov] = [Math.sin(Math.PI / 3), 0.5, Math.tan(Math.PI / 6)];
    for (const [x, y] of [
      [150, 100],
      [60, 130],
      [130, 80],
    ]) {
      const [right, up] = [((x + 0.5) / 100 - 1) * tanHalfFov, (1 - (y + 0.5) / 100) * tanHalfFov];
      const distance = (4 * cos) / (cos - up * sin);
      const point = [right * distance, 4 * sin - (sin + up * cos) * distance];
      expectNear(pixels.getPixel(x, y), encodeGray(0.5 / Math.hypot(point[0] - 1, 0.5, point[1])));
    }
    expectNear(pixels.getPixel(20, 1), TRANSPARENT);
  });

  it('occludes a light marker below the plane', async () => {
    const element = await loadModel(
      createBoxObj(1, 0.1, 0.1),
      `${TOP_VIEW} ground="blue" ambient-color="#fff" light-marker light-color="red" light-space="file" light-position="0 0.6 -0.1"`,
    );
    expectNear((await waitForPixels(element)).getPixel(...projectToPixel(0, 0.6)), RED);
    expectNear(
      (await waitForPixels(setAttributes(element, { 'light-position': '0 0.6 -0.2' }))).getPixel(
        ...projectToPixel(0, 0.6),
      ),
      BLUE,
    );
  });
});
