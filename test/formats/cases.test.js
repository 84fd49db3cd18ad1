import { expect } from 'chai';
import { expectNear, expectRejection } from '../support/assertions.js';
import { appendHtml, setAttributes } from '../support/dom.js';
import {
  computeInteriorMean,
  computeMismatchRatio,
  readCanvasPixels,
  readSnapshotPixels,
} from '../support/pixels.js';

const CASES_DIRECTORY = '/fixtures/cases/';
const ELEMENT_SIZE = 240;
const { views, cases } = await (await fetch(`${CASES_DIRECTORY}cases.json`)).json();

// WebKit discards the RGB of texels with alpha 0; see docs/troubleshooting.md.
const isSupported = ({ src }) =>
  !(navigator.vendor.startsWith('Apple') && src.includes('paint-mask'));

const createCaseElement = ({ view, attributes }, src) =>
  setAttributes(
    appendHtml(
      `<lit-model style="width: ${ELEMENT_SIZE}px; height: ${ELEMENT_SIZE}px"></lit-model>`,
    ),
    { ...views[view], ...attributes, src: CASES_DIRECTORY + src },
  );

describe('exporter compatibility fixtures', () => {
  for (const expected of cases.filter(isSupported)) {
    it(`matches cases.json for ${expected.src}`, async () => {
      if (expected.css) appendHtml(`<style>${expected.css}</style>`);
      const element = createCaseElement(expected, expected.src);
      if (expected.error) {
        const { code, message } = await expectRejection(element.ready);
        expect(code).to.equal(expected.error);
        expect(message).to.match(new RegExp(expected.says ?? '.', 'i'));
        return;
      }
      const model = await element.ready;
      const pixels = readCanvasPixels(element);
      expect(pixels.area).to.be.above(10);
      for (const key of ['triangles', 'lines', 'points', 'up']) {
        if (key in expected) expect(model[key], key).to.equal(expected[key]);
      }
      if (expected.size) {
        const size = model.bounds.max.map((max, axis) => max - model.bounds.min[axis]);
        expectNear(size, expected.size, Math.max(...expected.size) / 1000);
      }
      for (const [x, y, color] of expected.pixels ?? [])
        expectNear(pixels.getSilhouettePixel(x, y), color, 8);
      if ('minCoverage' in expected)
        expect(pixels.area / (pixels.width * pixels.height)).to.be.at.least(expected.minCoverage);
      if ('meanAlpha' in expected)
        expect(computeInteriorMean(pixels).alpha).to.be.closeTo(expected.meanAlpha, 0.1);
      if (expected.sameAs) {
        const reference = createCaseElement(
          expected,
          expected.src.replace(/[^/]*$/, expected.sameAs),
        );
        await reference.ready;
        expect(
          computeMismatchRatio(
            await readSnapshotPixels(element),
            await readSnapshotPixels(reference),
          ),
        ).to.be.at.most(0.02);
      }
      const messages = model.warnings.map(({ message }) => message).join('\n');
      if (expected.warns === false) expect(messages).to.equal('');
      if (expected.warns) expect(messages).to.match(new RegExp(expected.warns, 'i'));
    });
  }
});
