import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { easeOrbit, DEFAULT_ORBIT } from '../../src/scene/orbit.ts';
import { assertNear } from '../support/meshes.js';

const GOAL = { ...DEFAULT_ORBIT, theta: DEFAULT_ORBIT.theta + 1 };

describe('orbit easing', () => {
  it('is independent of the frame rate', () => {
    for (const frameCount of [1, 7, 120]) {
      const state = { ...DEFAULT_ORBIT };
      for (let frame = 0; frame < frameCount; frame++) easeOrbit(state, GOAL, 2 / frameCount);
      assertNear([GOAL.theta - state.theta], [Math.exp(-2)], 1e-9);
    }
  });

  it('converges exactly to the goal', () => {
    const state = { ...DEFAULT_ORBIT };
    for (let frame = 0; frame < 40; frame++) easeOrbit(state, GOAL, 0.25);
    assert.deepEqual([state, easeOrbit(state, GOAL, 0.25)], [GOAL, false]);
  });
});
