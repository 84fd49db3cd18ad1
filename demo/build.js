// Builds the demo into site/ as static files.
import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { zipSync } from 'fflate';

const NAVIGATION = { playground: 'Playground', examples: 'Examples', lessons: 'Lessons' };
const TITLES = { index: 'A 3D model on your page, in one tag', ...NAVIGATION };

rmSync('site', { recursive: true, force: true });
cpSync('demo/models', 'site/models', { recursive: true });
for (const file of globSync('dist/lit-model*.js')) cpSync(file, `site/${basename(file)}`);

// What a copied snippet or example needs beside it.
const archiveEntries = globSync(['lit-model*.js', 'models/*'], { cwd: 'site' }).map((path) => [
  path.replaceAll('\\', '/'),
  readFileSync(`site/${path}`),
]);
writeFileSync('site/lit-model-files.zip', zipSync(Object.fromEntries(archiveEntries)));

await build({
  entryPoints: {
    playground: 'demo/playground/index.js',
    'front-page': 'demo/front-page.js',
    examples: 'demo/examples.js',
    site: 'demo/site.css',
  },
  outdir: 'site',
  chunkNames: 'chunks/[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  minify: true,
  sourcemap: true,
});

const layout = readFileSync('demo/pages/layout.html', 'utf8');
for (const [name, title] of Object.entries(TITLES)) {
  const links = Object.entries(NAVIGATION).map(
    ([linkName, label]) =>
      `<a href="${linkName}.html"${linkName === name ? ' aria-current="page"' : ''}>${label}</a>`,
  );
  const substitutions = {
    title,
    links: links.join(''),
    main: readFileSync(`demo/pages/${name}.html`, 'utf8'),
  };
  writeFileSync(
    `site/${name}.html`,
    layout.replace(/\{\{(\w+)\}\}/g, (_, key) => substitutions[key]),
  );
}
