import { html, nothing } from 'lit';
import '../../common/code-block.js';
import { createSnippet } from '../markup/snippet.js';

function describeLocalFiles({ localModel, localPanorama }) {
  const names = [localModel, localPanorama].flatMap((fileSet) =>
    fileSet ? new Set(fileSet.files.map(({ name }) => name.split('/')[0])).values().toArray() : [],
  );
  if (!names.length) return nothing;
  const list =
    names.length > 4 ? 'the files that you opened' : new Intl.ListFormat('en').format(names);
  return `Put ${list} there too.`;
}

export function renderSnippetSection({ state }) {
  if (!state.attributes.src) return nothing;
  return html`
    <h2>Put this view on your own page</h2>
    <code-block id="snippet" .code=${createSnippet(state)}></code-block>
    <p class="hint">
      Unzip <a href="lit-model-files.zip" download>the script and the samples</a> beside your page.
      ${describeLocalFiles(state)}
      ${
        state.localModel?.needsArchive
          ? 'This model has no material library, so zip it with its image, and use the zip as the address.'
          : nothing
      }
    </p>
  `;
}
