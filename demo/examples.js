import './common/code-block.js';
import { SCRIPT_TAG } from './common/script-tag.js';

// Renders each example's markup twice: as a live preview and as highlighted source.
for (const script of document.querySelectorAll('.example script')) {
  const markup = script.textContent.trim();
  const preview = Object.assign(document.createElement('div'), {
    className: 'preview',
    innerHTML: markup,
  });
  const source = Object.assign(document.createElement('code-block'), {
    code: `${SCRIPT_TAG}\n\n${markup}`,
  });
  const { columns } = script.parentElement.dataset;
  if (columns) {
    preview.style.setProperty('--columns', columns);
    for (const model of preview.querySelectorAll('lit-model')) {
      const caption = Object.assign(document.createElement('span'), {
        textContent: model.getAttribute('alt'),
        ariaHidden: true,
      });
      preview.append(caption);
    }
  }
  script.replaceWith(preview, source);
}
