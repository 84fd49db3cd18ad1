// Writers of STL and PLY, which share no code with the readers. They run in Node and in a browser.
const encodeText = (text) => new TextEncoder().encode(text);

/** @param facets Each has three `corners`, and optionally a 16-bit `attribute`. */
export function encodeBinaryStl(facets, { header = '', count = facets.length } = {}) {
  const bytes = new Uint8Array(84 + facets.length * 50);
  const view = new DataView(bytes.buffer);
  bytes.set(Array.from(header, (character) => character.charCodeAt(0)));
  view.setUint32(80, count, true);
  facets.forEach(({ corners, attribute = 0 }, index) => {
    corners.flat().forEach((value, i) => view.setFloat32(96 + index * 50 + i * 4, value, true));
    view.setUint16(132 + index * 50, attribute, true);
  });
  return bytes;
}

const formatFacet = ({ corners, normal = [0, 0, 0] }) =>
  `facet normal ${normal.join(' ')}\n outer loop\n${corners.map((corner) => `  vertex ${corner.join(' ')}\n`).join('')} endloop\nendfacet\n`;

/** @param solids A map from name to facets. */
export const encodeTextStl = (solids) =>
  Object.entries(solids)
    .map(([name, facets]) => `solid ${name}\n${facets.map(formatFacet).join('')}endsolid ${name}\n`)
    .join('');

export const PLY_ENCODINGS = ['ascii', 'binary_little_endian', 'binary_big_endian'];
const PLY_TYPES = {
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
};

/**
 * @param elements Each has a `name`, `properties` as the header spells them, and `rows`, in which
 *   a list is an array. `count` replaces the number of rows in the header.
 */
export function encodePly(encoding, elements, comments = []) {
  const header = [
    'ply',
    `format ${encoding} 1.0`,
    ...comments.map((comment) => `comment ${comment}`),
    ...elements.flatMap(({ name, properties, rows, count = rows.length }) => [
      `element ${name} ${count}`,
      ...properties.map((property) => `property ${property}`),
    ]),
    'end_header\n',
  ].join('\n');
  const flattenRow = (row) =>
    row.flatMap((value) => (Array.isArray(value) ? [value.length, ...value] : value));
  if (encoding === 'ascii')
    return encodeText(
      header +
        elements
          .flatMap(({ rows }) => rows.map((row) => `${flattenRow(row).join(' ')}\n`))
          .join(''),
    );

  const headerBytes = encodeText(header);
  const valueCount = elements
    .flatMap(({ rows }) => rows)
    .reduce((sum, row) => sum + flattenRow(row).length, 0);
  const bytes = new Uint8Array(headerBytes.length + valueCount * 8);
  const view = new DataView(bytes.buffer);
  bytes.set(headerBytes);
  let offset = headerBytes.length;
  const writeValue = (type, value) => {
    view[`set${PLY_TYPES[type]}`](offset, value, encoding === 'binary_little_endian');
    offset += globalThis[`${PLY_TYPES[type]}Array`].BYTES_PER_ELEMENT;
  };
  for (const { properties, rows } of elements) {
    const words = properties.map((property) => property.split(' '));
    for (const row of rows) {
      words.forEach(([type, countType, itemType], i) => {
        if (type !== 'list') return writeValue(type, row[i]);
        writeValue(countType, row[i].length);
        for (const item of row[i]) writeValue(itemType, item);
      });
    }
  }
  return bytes.slice(0, offset);
}
