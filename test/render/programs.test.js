// These tests assert the order of GL calls, because timings are nondeterministic.

import { expect } from 'chai';
import { expectNear } from '../support/assertions.js';
import { encodeGray } from '../support/colors.js';
import { isChromium } from '../support/commands.js';
import { createModelElement, loadModel } from '../support/dom.js';
import { createModelFiles, SQUARE } from '../support/models.js';
import { getCenterPixel } from '../support/pixels.js';
import { serveFiles } from '../support/server.js';
import { GL_PROTOTYPE, spyOn } from '../support/spies.js';
import { ORTHO_VIEW } from '../support/views.js';
import { waitUntil } from '../support/wait.js';

const COMPLETION_STATUS_KHR = 0x91b1;
const LONG_COMMENT = `# ${'-'.repeat(97)}\n`.repeat(45_000);

describe('program warm-up', () => {
  const glossyFiles = createModelFiles(SQUARE, 'Ks 1 1 1\nNs 50');

  // A small file triggers a warm-up only on the page's first load, so `small` must run first.
  const FILES_BY_VARIANT = {
    small: glossyFiles,
    'large and glossy': { ...glossyFiles, 'model.obj': glossyFiles['model.obj'] + LONG_COMMENT },
    'large and plain': { 'model.obj': SQUARE + LONG_COMMENT },
    'large and vertex-colored': {
      'model.obj': SQUARE.replace(/^v .*/gm, '$& 1 0 0') + LONG_COMMENT,
    },
  };

  for (const [variant, files] of Object.entries(FILES_BY_VARIANT)) {
    it(`binds the final program before the download completes for a ${variant} file`, async () => {
      const directory = await serveFiles({
        ...files,
        'model.obj': { body: files['model.obj'], pauseOffset: 50 },
      });
      const useProgramCalls = spyOn(GL_PROTOTYPE, 'useProgram');
      const element = createModelElement(`src="${directory.url}model.obj"`);
      await waitUntil(() => useProgramCalls.length);
      await directory.resumeResponses();
      await element.ready;
      expect(useProgramCalls.length).to.be.above(1);
      expect(new Set(useProgramCalls.map(({ args }) => args[0])).size).to.equal(1);
    });
  }
});

describe('program selection', () => {
  it('applies specular attributes to a large file without an MTL', async () => {
    const lightAttributes = 'light-type="directional" light-position="1 0 0.001"';
    const specularAttributes = 'color="#000" specular-color="#fff" shininess="2"';
    // The half vector is 45° from the normal, and cos² 45° = 0.5.
    expectNear(
      await getCenterPixel(
        await loadModel(
          SQUARE + LONG_COMMENT,
          `${ORTHO_VIEW} ${lightAttributes} ${specularAttributes}`,
        ),
      ),
      encodeGray(0.5),
    );
  });
});

// Programs are cached per page, so each case must need one that no earlier test has linked.
if (isChromium) {
  describe('program linking', () => {
    for (const attributes of [
      'shading="stripes"',
      'shadow ground',
      'ground="red" light-position="1 1 1" light-marker',
    ]) {
      it(`waits for COMPLETION_STATUS_KHR before querying a program for ${attributes}`, async () => {
        const parameterQueries = spyOn(GL_PROTOTYPE, 'getProgramParameter');
        await loadModel(SQUARE, attributes);
        const linkedPrograms = new Set();
        for (const {
          args: [program, name],
          result,
        } of parameterQueries) {
          if (name !== COMPLETION_STATUS_KHR) expect(linkedPrograms).to.include(program);
          else if (result) linkedPrograms.add(program);
        }
        expect(linkedPrograms.size).to.be.above(0);
      });
    }
  });
}
