import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setImmediate as flushTasks } from 'node:timers/promises';
import { FrameScheduler } from '../../src/render/frame-scheduler.ts';

/** Returns a scheduler whose animation frames the test runs, and the states that it rendered. */
function createHarness() {
  const callbacks = [];
  const client = {
    canRender: true,
    isDragging: false,
    remainingAnimationFrames: 0,
    renderedStates: [],
    advance: () => client.remainingAnimationFrames-- > 0,
    render: async (state) => void client.renderedStates.push(state),
    refine: async () => {},
    requestAnimationFrame: (callback) => callbacks.push(callback),
  };
  async function runFrames() {
    while (callbacks.length) {
      callbacks.shift()();
      await flushTasks();
    }
    return client.renderedStates.splice(0);
  }
  return { client, scheduler: new FrameScheduler(client), runFrames, callbacks };
}

describe('FrameScheduler', () => {
  it('coalesces invalidations into one refining frame, and then is idle', async () => {
    const { scheduler, runFrames } = createHarness();
    for (let i = 0; i < 3; i++) scheduler.invalidate();
    assert.deepEqual([await runFrames(), scheduler.state], [['refining'], 'idle']);
  });

  it('renders interactive frames during an animation, and refines the last', async () => {
    const { client, scheduler, runFrames } = createHarness();
    client.remainingAnimationFrames = 2;
    scheduler.invalidate();
    assert.deepEqual(await runFrames(), ['interactive', 'interactive', 'refining']);
  });

  it('keeps one frame loop, and restarts its clock, after a reset', async () => {
    const { client, scheduler, callbacks } = createHarness();
    const steps = [];
    client.advance = (elapsedMs) => steps.push(elapsedMs) > 0;
    scheduler.invalidate();
    for (let frame = 0; frame < 3; frame++) {
      scheduler.resetAndInvalidate();
      for (const callback of callbacks.splice(0)) {
        callback();
        await flushTasks();
      }
    }
    assert.deepEqual(steps, [16, 16, 16]);
  });

  it('stays interactive, without further frames, while a drag is stationary', async () => {
    const { client, scheduler, runFrames } = createHarness();
    client.isDragging = true;
    scheduler.invalidate();
    assert.deepEqual([await runFrames(), scheduler.state], [['interactive'], 'interactive']);
  });

  it('defers a frame until the client can render', async () => {
    const { client, scheduler, runFrames } = createHarness();
    client.canRender = false;
    scheduler.invalidate();
    await scheduler.renderNow();
    assert.deepEqual(await runFrames(), []);
    client.canRender = true;
    scheduler.resetAndInvalidate();
    assert.deepEqual(await runFrames(), ['refining']);
  });
});
