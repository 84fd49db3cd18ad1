import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { addHotspot, openPlayground, typeAttribute, waitForText } from '../support/playground.js';
import { openPage } from '../support/site.js';

async function assertNoViolations(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
  assert.ok(passes.length > 5);
}

describe('demo site accessibility', () => {
  for (const colorScheme of ['light', 'dark']) {
    for (const name of ['index', 'examples', 'lessons'])
      it(`has no axe violation in ${name}.html in ${colorScheme}`, async () =>
        assertNoViolations(await openPage(`/${name}.html`, { colorScheme })));

    it(`has no axe violation in the playground in ${colorScheme}`, async () => {
      // At this size the panel does not scroll, so axe can measure the contrast of all of it.
      const page = await openPlayground(
        { mtl: 'absent.mtl', shading: 'unlit' },
        { height: 600, colorScheme },
      );
      await addHotspot(page, 'Corner');
      await page.click('[name=tour-stop]');
      await typeAttribute(page, 'color', 'banana');
      await page.click('#share');
      await waitForText(page, '#message', 'link');
      await assertNoViolations(page);
      await page.click('#publish');
      await page.waitForSelector('.choice:last-child .download-time:not(:empty)');
      await assertNoViolations(page);
    });
  }

  for (const [width, height] of [
    [320, 568],
    [667, 320],
    [844, 390],
  ]) {
    it(`shows the whole element and whole values at ${width} × ${height}`, async () => {
      const page = await openPlayground(
        {
          'camera-orbit': '-123.45deg 67.89deg 123.45%',
          alt: 'A long description '.repeat(4).trim(),
          exposure: '1.2345',
        },
        { width, height },
      );
      const isElementOnScreen = () =>
        page.$eval('#viewer', (viewer) => {
          const { top, right, bottom, left } = viewer.getBoundingClientRect();
          return Math.min(top, left) >= 0 && right <= innerWidth && bottom <= innerHeight;
        });
      assert.ok(await isElementOnScreen());
      await page.focus('#set-camera-orbit');
      assert.ok(await isElementOnScreen());
      const clippedIds = await page.$$eval('html, .panel, textarea', (elements) =>
        elements
          .filter(
            ({ localName, scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
              scrollWidth > clientWidth ||
              (localName === 'textarea' && scrollHeight > clientHeight),
          )
          .map(({ id, localName }) => id || localName),
      );
      assert.deepEqual(clippedIds, []);
    });
  }
});
