// Solids with known geometry, for the Node and browser tests.

const BOX_FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** Returns the six outward quads of a box, in the order -z, +z, -y, +y, -x, +x. */
export const listBoxQuads = (min, max) =>
  BOX_FACES.map((face) =>
    face.map((corner) => [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min)[axis])),
  );

/** Returns OBJ text with relative indices, so that it can be appended. */
export const createQuadsObj = (quads) =>
  quads
    .map((quad) => `${quad.map((point) => `v ${point.join(' ')}\n`).join('')}f -4 -3 -2 -1\n`)
    .join('');

export const createSolidObj = (min, max) => createQuadsObj(listBoxQuads(min, max));

export const createCubeObj = (halfSize) =>
  createSolidObj([-halfSize, -halfSize, -halfSize], [halfSize, halfSize, halfSize]);

/** Two unit cubes, the groups `left` and `right`, with their centers at x = -0.5 and x = 0.5. */
export const CUBE_PAIR = `g left\n${createSolidObj([-1, -0.5, -0.5], [0, 0.5, 0.5])}g right\n${createSolidObj([0, -0.5, -0.5], [1, 0.5, 0.5])}`;

/** Returns the input of the topology functions, with one submesh per list of quads and no shared vertices. */
export function createTopologyInput(...quadLists) {
  const quads = quadLists.flat();
  let end = 0;
  return {
    positions: new Float32Array(quads.flat(2)),
    indices: new Uint32Array(
      quads.flatMap((_, quad) => [0, 1, 2, 0, 2, 3].map((corner) => quad * 4 + corner)),
    ),
    submeshEnds: quadLists.map(({ length }) => (end += length * 6)),
  };
}

/** Returns the faces of unit cubes at `cells`. Without `keepsSharedFaces`, only those on the boundary. */
export function listVoxelQuads(cells, keepsSharedFaces = false) {
  const cellKeys = new Set(cells.map(String));
  return cells.flatMap((cell) =>
    listBoxQuads(
      cell,
      cell.map((value) => value + 1),
    ).filter((_, face) => {
      const axis = 2 - (face >> 1);
      const neighbor = cell.with(axis, cell[axis] + (face & 1 ? 1 : -1));
      return keepsSharedFaces || !cellKeys.has(String(neighbor));
    }),
  );
}
