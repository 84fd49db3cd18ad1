// Passes the files that a visitor drops or selects on the front page to the playground.
import './common/code-block.js';
import { listenForDrops, takeSelectedFiles } from './common/file-input.js';
import { putPendingFiles } from './common/file-store.js';

async function openInPlayground(files) {
  try {
    await putPendingFiles(await files);
    location.assign('playground.html');
  } catch {
    document.getElementById('drop-hint').textContent =
      'This browser could not store the files. Open them in the playground.';
  }
}

listenForDrops(openInPlayground);
document
  .getElementById('files')
  .addEventListener('change', ({ target }) => openInPlayground(takeSelectedFiles(target)));

// The line on display is the markup of the element above it.
document.querySelector('code-block').code = document
  .querySelector('lit-model')
  .outerHTML.replaceAll('=""', '');
