// Writes custom-elements.json from the elements' JSDoc, and docs/reference.md from that.
// With --check, it only verifies that both are current.
import { readFileSync, writeFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';

const MODULE = 'dist/index.js';
const sources = ['model-attributes', 'lit-model', 'lit-model-light']
  .map((name) => `src/element/${name}.ts`)
  .map((path) =>
    ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true),
  );

/** Teaches the analyzer that `@attribute(converter, name?)` declares an attribute. */
const attributeDecoratorPlugin = {
  name: 'attribute-decorator',
  analyzePhase({ node, moduleDoc }) {
    if (!ts.isClassDeclaration(node)) return;
    const classDoc = moduleDoc.declarations.find(({ name }) => name === node.name.text);
    for (const member of node.members) {
      const call = ts.getDecorators(member)?.[0].expression;
      if (call?.expression.text !== 'attribute') continue;
      const field = classDoc.members.find(({ name }) => name === member.name.text);
      field.attribute =
        call.arguments[1]?.text ?? field.name.replace(/[A-Z]/g, '-$&').toLowerCase();
      const { attribute: name, name: fieldName, type, description } = field;
      const defaultTag = ts.getJSDocTags(member).find(({ tagName }) => tagName.text === 'default');
      const defaultText =
        defaultTag?.comment ?? member.initializer.text ?? member.initializer.getText();
      field.default = member.initializer.getText();
      (classDoc.attributes ??= []).push({
        name,
        fieldName,
        type,
        description,
        default: defaultText,
      });
    }
  },
};

/** The analyzer lists a static setter as a second, undocumented member. */
const isPublic = ({ name, privacy, description }) =>
  description && !name.startsWith('#') && !/private|protected/.test(privacy);
const classes = create({ modules: sources, plugins: [attributeDecoratorPlugin] }).modules.flatMap(
  (module) => module.declarations,
);
/** The base classes are not exported, so their members are listed as the element's own. */
const omitInheritance = (item) => ({ ...item, inheritedFrom: undefined });
const declarations = classes
  .filter(({ tagName }) => tagName)
  .map((element) => ({
    ...element,
    superclass: { name: 'LitElement', package: 'lit' },
    members: element.members.filter(isPublic).map(omitInheritance),
    attributes: element.attributes.map(omitInheritance),
  }));
const exports = declarations.flatMap(({ name, tagName }) => [
  { kind: 'js', name, declaration: { name, module: MODULE } },
  { kind: 'custom-element-definition', name: tagName, declaration: { name, module: MODULE } },
]);
const manifest = {
  schemaVersion: '2.1.0',
  modules: [{ kind: 'javascript-module', path: MODULE, declarations, exports }],
};

const formatCode = (text) => `\`${text}\``;
const formatRow = (cells) =>
  `| ${cells.map((cell = '') => cell.replaceAll('\n', ' ').replaceAll('|', '\\|')).join(' | ')} |\n`;
const formatTable = (title, headers, items, getCells) =>
  items?.length
    ? `\n### ${title}\n\n${[headers, headers.map(() => '---'), ...items.map(getCells)].map(formatRow).join('')}`
    : '';
const formatList = (title, items) =>
  formatTable(title, ['Name', 'Meaning'], items, ({ name, description }) => [
    formatCode(name),
    description,
  ]);

function formatSignature({ name, kind, parameters = [], static: isStatic }) {
  const call =
    kind === 'method' ? `(${parameters.map((parameter) => parameter.name).join(', ')})` : '';
  return `${isStatic ? 'static ' : ''}${name}${call}`;
}

function formatElement({
  tagName,
  description,
  attributes,
  members,
  events,
  slots,
  cssParts,
  cssStates,
}) {
  return [
    `\n## ${formatCode(`<${tagName}>`)}\n\n${description}\n`,
    formatTable('Attributes', ['Name', 'Default', 'Meaning'], attributes, (attribute) => [
      formatCode(attribute.name),
      attribute.default,
      attribute.description,
    ]),
    formatList(
      'Other properties, and methods',
      members
        .filter(({ attribute }) => !attribute)
        .map((member) => ({ ...member, name: formatSignature(member) })),
    ),
    formatList('Events', events),
    formatList('Slots', slots),
    formatList('CSS parts', cssParts),
    formatList('States, for `:state()`', cssStates),
  ].join('');
}

const INTRODUCTION = `# Reference

<!-- Written by "npm run docs" from the JSDoc in src/. -->

Every attribute is live, has a camelCase property, and returns to its default when removed. A bad
value logs one warning, and the default applies. No event bubbles.

- A **colour** is any CSS colour, \`var()\` included, or three sRGB numbers from 0 to 1.
- A **position** is three numbers, apart by spaces or commas. An \`m\` after each is ignored.
- \`"false"\` switches off whatever a bare attribute switches on.
- Properties take the attribute's text, numbers and arrays. \`true\` means bare; \`false\`, \`null\` and
  \`undefined\` mean off or the default. Setting a property does not change the attribute.
- A property reads as the value in effect: a number (an angle in degrees), a boolean, a keyword, a
  frozen array, or text for a colour or an orbit. It is \`null\` if automatic or from the file.
- **File space** is the model's own coordinates. **Scene space** has the model upright, the centre of
  its bounding box at the origin, and half that box's diagonal as 1.
`;

const outputs = {
  'custom-elements.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'docs/reference.md': INTRODUCTION + declarations.map(formatElement).join(''),
};
for (const [path, text] of Object.entries(outputs)) {
  if (!process.argv.includes('--check')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text)
    throw new Error(`${path} is out of date. Run "npm run docs".`);
}
