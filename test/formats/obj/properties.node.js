import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { ModelError, parseObj } from '../../../src/formats/obj/index.ts';
import { parseMtl } from '../../../src/formats/obj/parse-mtl.ts';
import { assertProperty, assertValidMesh, parseObjText } from '../../support/meshes.js';
import { createSeededRandom } from '../../support/random.js';

const VERTEX_COUNT = 6;
const coordinateArbitrary = fc.integer({ min: -800, max: 800 }).map((value) => value / 8);

const createVertexListArbitrary = (keyword, componentCount) =>
  fc.array(
    fc
      .array(coordinateArbitrary, { minLength: componentCount, maxLength: componentCount })
      .map((values) => [keyword, ...values]),
    { minLength: VERTEX_COUNT, maxLength: VERTEX_COUNT },
  );

const indexArbitrary = fc.integer({ min: 1, max: VERTEX_COUNT });
const cornerArbitrary = fc.tuple(
  indexArbitrary,
  fc.option(indexArbitrary),
  fc.option(indexArbitrary),
);

const statementArbitrary = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .array(cornerArbitrary, { minLength: 3, maxLength: 7 })
      .map((corners) => ['f', ...corners]),
  },
  fc.array(cornerArbitrary, { minLength: 2, maxLength: 3 }).map((corners) => ['l', ...corners]),
  fc.tuple(fc.constantFrom('o', 'g', 'usemtl'), fc.constantFrom('a', 'b c', 'Material #2')),
  fc.tuple(fc.constant('s'), fc.constantFrom('off', '1', '2')),
);

const modelArbitrary = fc
  .tuple(
    createVertexListArbitrary('v', 3),
    createVertexListArbitrary('vt', 2),
    createVertexListArbitrary('vn', 3),
    fc.array(statementArbitrary, { maxLength: 12 }),
  )
  .map((lists) => lists.flat());

/** Serializes `statements` in canonical syntax or, given a `seed`, in random equivalent syntax. */
function serializeObj(statements, seed) {
  const getRandom = seed === undefined ? () => 0 : createSeededRandom(seed);
  const chooseRandom = (...options) => options[Math.floor(getRandom() * options.length)];
  const chooseLineEnding = () => chooseRandom('\n', '\r\n', '\r');
  const formatNumber = (value) =>
    chooseRandom(
      `${value}`,
      value.toFixed(20) + '0'.repeat(10),
      value.toExponential(),
      `${value * 1000}E-003`,
      `${value}`.replace('.', ','),
      value < 0 ? value : `+${value}`,
      `${value}`.replace(/^(-?)0\./, '$1.'),
    );
  const formatCorner = (indices) =>
    indices
      .map((value) => (value ? chooseRandom(value, value - VERTEX_COUNT - 1) : ''))
      .join('/')
      .replace(chooseRandom(/\/+$/, /^$/), '');
  const lines = statements.map(([keyword, ...values]) => {
    const tokens = values.map((value) =>
      typeof value === 'string'
        ? value
        : Array.isArray(value)
          ? formatCorner(value)
          : formatNumber(value),
    );
    const chooseSeparator = () => chooseRandom(' ', ' ', '\t', '   ', ` \\${chooseLineEnding()} `);
    const comment = typeof values[0] === 'string' ? '' : chooseRandom('', ' ', ' # note \\');
    return (
      chooseRandom('', '', ' \t') +
      chooseRandom(keyword, keyword, keyword.toUpperCase()) +
      tokens.map((token) => chooseSeparator() + token).join('') +
      comment +
      chooseLineEnding() +
      chooseRandom('', '', chooseLineEnding(), `# C:\\${chooseLineEnding()}`)
    );
  });
  return chooseRandom('', '\xef\xbb\xbf') + lines.join('') + chooseRandom('', '\0');
}

const stripLineNumbers = (mesh) => ({
  ...mesh,
  materials: mesh.materials.map(({ name }) => name),
});

describe('parseObj properties', () => {
  it('returns the same mesh for equivalent syntax', () =>
    assertProperty(
      fc.asyncProperty(modelArbitrary, fc.nat(), async (statements, seed) => {
        const canonical = await parseObjText(serializeObj(statements));
        assertValidMesh(canonical);
        assert.deepEqual(
          stripLineNumbers(await parseObjText(serializeObj(statements, seed))),
          stripLineNumbers(canonical),
        );
      }),
      500,
    ));

  it('drops only the invalid face, and reports its line number', () =>
    assertProperty(
      fc.asyncProperty(
        modelArbitrary,
        fc.array(fc.array(cornerArbitrary, { minLength: 3, maxLength: 4 }), {
          minLength: 99,
          maxLength: 300,
        }),
        fc.constantFrom('f', 'f 1', 'f 1 99', 'f 1/1/1 2/2/2 99/3/3', 'f 1 2 3 x'),
        fc.nat(),
        fc.constantFrom('\n', '\r\n', '\r'),
        async (statements, faces, invalidFace, faceIndex, lineEnding) => {
          const lines = serializeObj([...statements, ...faces.map((face) => ['f', ...face])]).split(
            '\n',
          );
          const lineIndex = statements.length + 1 + (faceIndex % faces.length);
          const expected = await parseObjText(lines.join(lineEnding));
          const mesh = await parseObjText(
            lines.toSpliced(lineIndex, 0, invalidFace).join(lineEnding),
          );
          assert.deepEqual({ ...mesh, warnings: [] }, expected);
          assert.match(mesh.warnings[0].message, new RegExp(`line ${lineIndex + 1}: skipped`));
        },
      ),
    ));

  it('returns the same mesh and line numbers for any chunk boundaries', () =>
    assertProperty(
      fc.asyncProperty(
        modelArbitrary,
        fc.nat(),
        fc.integer({ min: 1, max: 60 }),
        async (statements, seed, maxChunkSize) => {
          const bytes = Buffer.from(
            `${serializeObj(statements, seed)}\nf 1 2 3\nf 1 2 99`,
            'latin1',
          );
          const getRandom = createSeededRandom(seed);
          const chunks = [];
          for (let offset = 0; offset < bytes.length;)
            chunks.push(
              bytes.subarray(offset, (offset += Math.floor(getRandom() * (maxChunkSize + 1)))),
            );
          assert.deepEqual(await parseObj(Readable.from(chunks)), await parseObj(bytes));
        },
      ),
    ));

  it('parses numbers to the same value as Number()', () => {
    const numberTextArbitrary = fc.stringMatching(
      /^[+-]?(\d{1,12}\.?\d{0,30}|\.\d{1,30})([eE](\+?0?[01]?\d|-\d{1,3}))?$/,
    );
    return assertProperty(
      fc.asyncProperty(numberTextArbitrary, async (text) => {
        const [parsed] = (await parseObjText(`v ${text} 0 0`)).bounds.min;
        // Beyond 15 significant digits, allow a relative error of 1e-15.
        const tolerance = text.replace(/e.*|\D/gi, '').length > 15 ? Math.abs(parsed) * 1e-15 : 0;
        assert.ok(Math.abs(parsed - Number(text)) <= tolerance, `${text} was parsed as ${parsed}`);
      }),
      3000,
    );
  });

  it('returns a valid mesh or throws ModelError for mutated and truncated input', async () => {
    const samples = globSync('test/fixtures/cases/**/*.{obj,mtl,gz}').map((path) =>
      readFileSync(path, 'latin1'),
    );
    const insertions = [
      '\\',
      '\\\n',
      '\r',
      '/',
      '//',
      '-',
      '#',
      '.',
      ',',
      'e',
      '\0',
      '9999999999',
      '1e39',
      '1e-320',
      'nan',
      '\nf ',
      '\nv ',
      '\nvn ',
      '\nl ',
      '\np ',
      '\ns 1\n',
      ' 1',
      ' -1',
      '#MRGB ffffffff',
    ];
    const editArbitrary = fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.oneof(
        fc.constantFrom('', ...insertions),
        fc.string({ unit: 'binary-ascii', maxLength: 3 }),
      ),
    );
    const sourceArbitrary = fc.oneof(
      fc.constantFrom(...samples),
      fc
        .tuple(modelArbitrary, fc.nat())
        .map(([statements, seed]) => serializeObj(statements, seed)),
    );
    await assertProperty(
      fc.asyncProperty(
        sourceArbitrary,
        fc.array(editArbitrary, { maxLength: 12 }),
        fc.option(fc.nat()),
        async (original, edits, truncationOffset) => {
          const text = edits
            .reduce(
              (mutated, [offset, length, insertion]) =>
                [...mutated].toSpliced(offset % (mutated.length + 1), length, insertion).join(''),
              original,
            )
            .slice(
              0,
              truncationOffset === null ? Infinity : truncationOffset % (original.length + 1),
            );
          await parseObjText(text).then(assertValidMesh, (error) =>
            assert.ok(error instanceof ModelError, error),
          );
          for (const { color = [], opacity } of parseMtl(
            'a.mtl',
            Buffer.from(text, 'latin1'),
          ).materials.values()) {
            assert.ok([...color, opacity].every((value) => value >= 0 && value <= 1));
          }
        },
      ),
      Number(process.env.MUTATIONS ?? 3000),
    );
  });
});
