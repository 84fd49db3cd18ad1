import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { registerCleanup } from '../support/cleanup.js';
import { BLUE } from '../support/colors.js';
import { sendBrowserCommand } from '../support/commands.js';
import { loadModel, setAttributes } from '../support/dom.js';
import { createSphereObj } from '../support/models.js';
import { readCanvasPixels } from '../support/pixels.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';
import { waitForFrames, waitUntil } from '../support/wait.js';

/** Drags `element` on a simulated slow GPU until its LOD mesh is drawn. Returns a function that gives the size of the last large draw. */
async function dragUntilSimplified(element, fullIndexCount) {
  // Each fence reports UNSIGNALED until its 40th poll.
  const { getSyncParameter } = GL_PROTOTYPE;
  const pollCounts = new WeakMap();
  GL_PROTOTYPE.getSyncParameter = function (fence, name) {
    pollCounts.set(fence, (pollCounts.get(fence) ?? 0) + 1);
    return pollCounts.get(fence) < 40 ? this.UNSIGNALED : getSyncParameter.call(this, fence, name);
  };
  registerCleanup(() => (GL_PROTOTYPE.getSyncParameter = getSyncParameter));
  const draws = spyOn(GL_PROTOTYPE, 'drawElements');
  const getLastIndexCount = () =>
    draws.findLast(({ args }) => args[0] === WebGL2RenderingContext.TRIANGLES && args[1] > 3000)
      ?.args[1];
  setAttributes(element, { shininess: 2 });
  await sendBrowserCommand('mouse.move', 100, 100);
  await sendBrowserCommand('mouse.down');
  for (let step = 0; !(getLastIndexCount() < fullIndexCount / 2); step++)
    await sendBrowserCommand('mouse.move', 100 + (step % 9), 100);
  await waitForFrames(2);
  return getLastIndexCount;
}

const VIEW = `${ORTHO_VIEW} ${AMBIENT_ONLY}`;

describe('level of detail', () => {
  it('draws the LOD mesh during a drag on a slow GPU, and the full mesh when idle', async () => {
    const element = await loadModel(createSphereObj(160), `${VIEW} color="red"`);
    const fullIndexCount = element.model.triangles * 3;
    const getLastIndexCount = await dragUntilSimplified(element, fullIndexCount);
    expect(readCanvasPixels(element).area).to.be.closeTo(Math.PI * 50 ** 2, 60);
    await sendBrowserCommand('mouse.up');
    await waitUntil(() => getLastIndexCount() === fullIndexCount);
  });

  it('keeps the section, its cap and the edges on the LOD mesh', async () => {
    const element = await loadModel(
      createSphereObj(160),
      `${VIEW} color="red" section="z 50%" section-color="#00f" edges`,
    );
    await dragUntilSimplified(element, element.model.triangles * 3);
    expectNear(readCanvasPixels(element).getPixel(100, 100), BLUE);
    await sendBrowserCommand('mouse.up');
  });
});
