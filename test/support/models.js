// OBJ and MTL text for the Node and browser tests.

/**
 * Returns OBJ text for a rectangle that faces +z. Its indices are relative, so it can be appended.
 */
export const createRectangleObj = (left, bottom, right, top, z = 0) =>
  `v ${left} ${bottom} ${z}\nv ${right} ${bottom} ${z}\nv ${right} ${top} ${z}\nv ${left} ${top} ${z}\nf -4 -3 -2 -1\n`;

/** Spans [-1, 1] in x and y, so its bounding radius is √2. */
export const SQUARE = createRectangleObj(-1, -1, 1, 1);

export const UV_SQUARE = SQUARE.replace(
  /f .*/,
  'vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4',
);

export const TRIANGLE_VERTICES = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

/** The group `front` is a half-size square, 0.5 in front of the group `back`. */
export const LAYERED_SQUARES = `g back\nusemtl wall\n${createRectangleObj(-1, -1, 1, 1)}g front\nusemtl sign\n${createRectangleObj(-0.5, -0.5, 0.5, 0.5, 0.5)}`;

/** Returns OBJ text for a box with the half-extents `x`, `y` and `z`. */
export const createBoxObj = (x, y, z) =>
  `${[0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1 ? x : -x} ${i & 2 ? y : -y} ${i & 4 ? z : -z}\n`).join('')}f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n`;

/** Returns OBJ text for a unit sphere of about 4 * rowCount² triangles. */
export function createSphereObj(rowCount) {
  const lines = [];
  const getVertexIndex = (row, column) => row * 2 * rowCount + (column % (2 * rowCount)) + 1;
  for (let row = 0; row <= rowCount; row++) {
    for (let column = 0; column < 2 * rowCount; column++) {
      const [phi, theta] = [(row / rowCount) * Math.PI, (column / rowCount) * Math.PI];
      lines.push(
        `v ${[Math.sin(phi) * Math.sin(theta), Math.cos(phi), Math.sin(phi) * Math.cos(theta)].map((value) => value.toFixed(6)).join(' ')}`,
      );
    }
  }
  for (let row = 0; row < rowCount; row++) {
    for (let column = 0; column < 2 * rowCount; column++) {
      lines.push(
        `f ${getVertexIndex(row, column)} ${getVertexIndex(row + 1, column)} ${getVertexIndex(row + 1, column + 1)} ${getVertexIndex(row, column + 1)}`,
      );
    }
  }
  return `${lines.join('\n')}\n`;
}

/** Returns a file map of `model.obj`, a one-material `model.mtl` and `extraFiles`. */
export const createModelFiles = (obj, mtlStatements, extraFiles) => ({
  'model.obj': `mtllib model.mtl\nusemtl m\n${obj}`,
  'model.mtl': `newmtl m\n${mtlStatements}`,
  ...extraFiles,
});

/** Returns the files of a square with `map_Kd texturePath` and a blue fallback `Kd`. */
export const createTexturedFiles = (texturePath, extraFiles) =>
  createModelFiles(UV_SQUARE, `Kd 0 0 1\nmap_Kd ${texturePath}`, extraFiles);

/** Adds `offset` to the position of each `v` statement. */
export const translateObj = (obj, offset) =>
  obj.replaceAll(
    /^v (.*)$/gm,
    (_, terms) =>
      `v ${terms
        .split(' ')
        .map((term, axis) => Number(term) + offset[axis])
        .join(' ')}`,
  );

/** Reverses the winding of each `f` statement for which `isFlipped(faceIndex)` is true. */
export function flipFaces(obj, isFlipped = () => true) {
  let faceIndex = 0;
  return obj.replaceAll(/^f (.*)$/gm, (line, corners) =>
    isFlipped(faceIndex++) ? `f ${corners.split(' ').toReversed().join(' ')}` : line,
  );
}

/** Returns OBJ text for a unit right triangle at x = `distance`, with relative indices. */
export const createFarTriangleObj = (distance) =>
  `${translateObj(TRIANGLE_VERTICES, [distance, 0, 0])}f -3 -2 -1\n`;

/** Returns the files of `count` squares, of which square i has `map_Kd i.png`, without the images. */
export function createMultiTextureFiles(count) {
  const joinLines = (formatLine) =>
    Array.from({ length: count }, (_, i) => formatLine(i)).join('\n');
  return {
    'model.obj': `mtllib model.mtl\n${UV_SQUARE.replace(/f .*/, (face) => joinLines((i) => `usemtl m${i}\n${face}`))}`,
    'model.mtl': joinLines((i) => `newmtl m${i}\nmap_Kd ${i}.png`),
  };
}
