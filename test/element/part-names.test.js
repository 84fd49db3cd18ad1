import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { BLUE, RED } from '../support/colors.js';
import { appendHtml, loadModel } from '../support/dom.js';
import { createRectangleObj } from '../support/models.js';
import { waitForSidePixels } from '../support/pixels.js';
import { AMBIENT_ONLY, ORTHO_VIEW } from '../support/views.js';

/** Loads two adjacent rectangles, which follow `leftStatement` and `rightStatement`. */
const loadHalves = (leftStatement, rightStatement) =>
  loadModel(
    `${leftStatement}\n${createRectangleObj(-1, -1, 0, 1)}${rightStatement}\n${createRectangleObj(0, -1, 1, 1)}`,
    `${ORTHO_VIEW} ${AMBIENT_ONLY} color="blue"`,
  );

/** Returns the side pixels of `element` while a style sheet colors `partName` red. */
async function renderWithRedPart(element, partName) {
  const style = appendHtml(`<style>lit-model::part(${partName}) { color: red }</style>`);
  const pixels = await waitForSidePixels(element);
  style.remove();
  return pixels;
}

describe('part names', () => {
  for (const [partName, expected] of Object.entries({
    'group-a-b-c': [...RED, ...BLUE],
    'group-a': [...RED, ...BLUE],
    'group-b': [...RED, ...BLUE],
    'group-c': [...RED, ...RED],
    'group-d': [...BLUE, ...RED],
  })) {
    it(`include ${partName} for "g a b c" and "g d c"`, async () => {
      const element = await loadHalves('g a b c', 'g d c');
      expect(element.model.groups.map(({ name }) => name)).to.eql(['a b c', 'd c']);
      expectNear(await renderWithRedPart(element, partName), expected);
    });
  }

  it('do not include the words of an "o" name', async () => {
    expectNear(await renderWithRedPart(await loadHalves('o a b', 'o a'), 'group-a'), [
      ...BLUE,
      ...RED,
    ]);
  });

  for (const [keyword, listName, sharedName] of [
    ['usemtl', 'materials', 'material-Paint-1'],
    ['o', 'groups', 'group-Paint-1'],
    ['g', 'groups', 'group-Paint-1'],
  ]) {
    it(`are distinct for colliding "${keyword}" names, and keep the shared name`, async () => {
      const element = await loadHalves(`${keyword} Paint#1`, `${keyword} Paint.1`);
      const [left, right] = element.model[listName].map(({ part }) => part);
      expect(left).not.to.equal(right);
      expectNear(await renderWithRedPart(element, left), [...RED, ...BLUE]);
      expectNear(await renderWithRedPart(element, right), [...BLUE, ...RED]);
      expectNear(await renderWithRedPart(element, sharedName), [...RED, ...RED]);
    });
  }
});
