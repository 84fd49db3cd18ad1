import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';

describe('the package', () => {
  it('has a script of at most 125 kB gzipped', () => {
    const { length } = gzipSync(readFileSync('dist/lit-model.js'), { level: 9 });
    assert.ok(length <= 125_000, `dist/lit-model.js is ${length} bytes gzipped`);
  });

  it('can be imported in Node', async () => {
    for (const name of ['lit-model', 'lit-model/dist/lit-model.js'])
      assert.equal(typeof (await import(name)).LitModel, 'function');
    assert.deepEqual(Object.keys(await import('lit-model')), [
      'LitModel',
      'LitModelLight',
      'ModelError',
    ]);
    const { parseObj } = await import('lit-model/obj');
    const mesh = await parseObj(readFileSync('demo/models/cube.obj'));
    assert.deepEqual(
      [mesh.triangles, mesh.positions.length, mesh.ranges[0].count, mesh.libraries],
      [12, 72, 36, [{ path: 'cube.mtl', line: 2 }]],
    );
  });

  it('lists in its manifest the attributes and members that the elements have', async () => {
    const classes = await import('lit-model');
    for (const { name, attributes, members } of JSON.parse(readFileSync('custom-elements.json'))
      .modules[0].declarations) {
      assert.deepEqual(
        attributes.map((attribute) => attribute.name).toSorted(),
        classes[name].observedAttributes.toSorted(),
      );
      for (const member of members)
        assert.ok(
          member.name in (member.static ? classes[name] : classes[name].prototype),
          member.name,
        );
    }
  });

  it('has source maps that lead to the TypeScript source', () => {
    for (const path of globSync('dist/*.js')) {
      const { sources } = JSON.parse(readFileSync(`${path}.map`));
      assert.match(sources.join(), /src\/.*\.ts/, path);
    }
    const script = readFileSync('dist/lit-model.js', 'utf8').split('\n');
    const line = script.findIndex((text) => text.includes('resetCamera()'));
    const sourceMap = new SourceMap(JSON.parse(readFileSync('dist/lit-model.js.map')));
    const entry = sourceMap.findEntry(line, script[line].indexOf('resetCamera()'));
    const source = readFileSync(join('dist', entry.originalSource), 'utf8').split('\n');
    assert.match(source[entry.originalLine], /resetCamera\(\): void/);
  });
});
