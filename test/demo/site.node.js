import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { createPageHandler } from '../../demo/serve.js';
import { openPage, openSnippet, serveRoutes } from '../support/site.js';

let snippetHtml = '';
const snippetOrigin = await serveRoutes({
  '/snippet.html': (request, response) => createPageHandler(snippetHtml)(request, response),
  '/': 'site',
});

/** Scrolls to each element, and asserts that at least `minModelCount` load and that none warns. */
async function assertModelsLoad(page, minModelCount) {
  const warnings = await page.$$eval('lit-model', async (elements) => {
    const modelWarnings = [];
    for (const element of elements) {
      element.scrollIntoView();
      modelWarnings.push((await element.ready).warnings);
    }
    return modelWarnings;
  });
  assert.ok(warnings.length >= minModelCount);
  assert.deepEqual([...warnings.flat(), ...page.errors], []);
  await page.close();
}

describe('demo site', () => {
  it('shows the markup of the front page model', async () => {
    const page = await openPage('/');
    assert.equal(
      await page.$eval('code-block code', (code) => code.textContent),
      '<lit-model src="models/car.obj" alt="A red coupé" ground shadow></lit-model>',
    );
    await assertModelsLoad(page, 4);
  });

  it('runs a copied example beside the files that the page offers', async () => {
    const page = await openPage('/examples.html');
    await page
      .browserContext()
      .overridePermissions(new URL(page.url()).origin, [
        'clipboard-read',
        'clipboard-sanitized-write',
      ]);
    await page.click('code-block button');
    await page.waitForSelector('::-p-text(Copied)');
    const markup = await page.evaluate(() => navigator.clipboard.readText());
    await assertModelsLoad(await openSnippet(page, markup), 1);
  });

  for (const name of ['examples', 'lessons'])
    it(`loads every model in ${name}.html without warnings`, async () =>
      assertModelsLoad(await openPage(`/${name}.html`), 7));
});

describe('documentation examples', () => {
  for (const file of ['README.md', ...globSync('docs/*.md')]) {
    const examples = [...readFileSync(file, 'utf8').matchAll(/```html\n([^]*?)```/g)].map(
      (match) => match[1],
    );
    if (!examples.length) continue;
    it(`load without warnings in ${file}`, async () => {
      for (const example of examples) {
        snippetHtml = `<base href="/models/"><script type="module" src="/lit-model.js"></script>${example}`;
        await assertModelsLoad(await openPage(`${snippetOrigin}/snippet.html`), 1);
      }
    });
  }
});
