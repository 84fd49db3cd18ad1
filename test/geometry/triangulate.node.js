import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as fc from 'fast-check';
import { assertProperty, getTriangles, parseObjText } from '../support/meshes.js';

const computeSignedArea = (points) =>
  points.reduce(
    (sum, [x, y], i) =>
      sum + x * points.at(i + 1 - points.length)[1] - y * points.at(i + 1 - points.length)[0],
    0,
  ) / 2;

const createPolygonObj = (points) =>
  `${points.map((point) => `v ${point.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}`;

/** Histogram-shaped polygons: concave, with collinear and duplicate vertices. */
const histogramArbitrary = fc
  .array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 12 })
  .map((heights) => [
    [heights.length, 0],
    ...heights.flatMap((height, i) => [
      [heights.length - i, height],
      [heights.length - i - 1, height],
    ]),
    [0, 0],
  ]);

const starArbitrary = fc
  .array(fc.integer({ min: 1, max: 30 }), { minLength: 4, maxLength: 30 })
  .map((radii) =>
    radii.map((radius, i) =>
      [Math.cos, Math.sin].map((evaluateTrig) =>
        Math.round(64 * radius * evaluateTrig((i / radii.length) * 2 * Math.PI)),
      ),
    ),
  );

/** A square with a hole, joined to the outer boundary by a bridge edge. */
const KEYHOLE_POLYGON = [
  [0, 0],
  [6, 0],
  [6, 6],
  [0, 6],
  [0, 0],
  [2, 2],
  [2, 4],
  [4, 4],
  [4, 2],
  [2, 2],
];

describe('polygon triangulation', () => {
  it('preserves area, winding, vertices and boundary edges for any start vertex and plane', () =>
    assertProperty(
      fc.asyncProperty(
        fc.oneof(histogramArbitrary, starArbitrary, fc.constant(KEYHOLE_POLYGON)),
        fc.nat(),
        fc.boolean(),
        fc.nat(2),
        async (outline, startIndex, isReversed, axis) => {
          const rotated = outline.map((_, i) => outline[(i + startIndex) % outline.length]);
          const points = isReversed ? rotated.toReversed() : rotated;
          const mesh = await parseObjText(
            createPolygonObj(points.map(([x, y]) => [x, y].toSpliced(axis, 0, x / 2))),
          );
          const areas = getTriangles(mesh).map((corners) =>
            computeSignedArea(corners.map(({ position }) => position.toSpliced(axis, 1))),
          );
          assert.equal(areas.length, points.length - 2);
          assert.equal(
            areas.reduce((sum, area) => sum + Math.abs(area), 0),
            Math.abs(computeSignedArea(points)),
          );
          assert.ok(areas.every((area) => area * computeSignedArea(points) >= 0));
          assert.equal(new Set(mesh.indices).size, points.length);
          assert.equal(
            [...mesh.edges]
              .map((bits) => bits.toString(2))
              .join('')
              .replaceAll('0', '').length,
            points.length,
          );
        },
      ),
      2000,
    ));

  it('leaves no holes in non-planar or self-intersecting polygons', () => {
    const pointArbitrary = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 3, maxLength: 3 });
    return assertProperty(
      fc.asyncProperty(
        fc.array(pointArbitrary, { minLength: 4, maxLength: 20 }),
        async (points) => {
          const { indices } = await parseObjText(createPolygonObj(points));
          const directedEdges = new Set(
            [...indices].map((from, i) => `${from} ${indices[i % 3 === 2 ? i - 2 : i + 1]}`),
          );
          const boundaryEdges = [...directedEdges].filter(
            (edge) => !directedEdges.has(edge.split(' ').toReversed().join(' ')),
          );
          assert.deepEqual(
            new Set(boundaryEdges),
            new Set(points.map((_, i) => `${i} ${(i + 1) % points.length}`)),
          );
        },
      ),
      1000,
    );
  });

  it('preserves the area of a polygon with 10,000 vertices', async () => {
    const points = Array.from({ length: 10_000 }, (_, i) =>
      [Math.cos, Math.sin].map((evaluateTrig) =>
        Math.round((i % 2 ? 1e5 : 9e4) * evaluateTrig((i * Math.PI) / 5000)),
      ),
    );
    const areas = getTriangles(
      await parseObjText(createPolygonObj(points.map((point) => [...point, 0]))),
    ).map((corners) => computeSignedArea(corners.map(({ position }) => position)));
    assert.equal(
      areas.reduce((sum, area) => sum + Math.abs(area), 0),
      computeSignedArea(points),
    );
  });
});
