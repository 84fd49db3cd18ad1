// Templates that several sections of the panel share.
import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import { takeSelectedFiles } from '../../common/file-input.js';

/** Renders a radio group. `onSelect` takes the option. */
export const renderChips = (name, label, options, selected, onSelect) => html`
  <div class="chips" role="radiogroup" aria-label=${label}>
    ${options.map(
      (option) => html`
        <label class="button">
          <input
            type="radio"
            name=${name}
            value=${option}
            .checked=${live(option === selected)}
            @change=${() => onSelect(option)}
          />
          ${option}
        </label>
      `,
    )}
  </div>
`;

/** @param onSelect Takes the files. */
export const renderFileButton = (id, label, onSelect, { multiple, webkitdirectory } = {}) => html`
  <label class="button">
    ${label}
    <input
      id=${id}
      type="file"
      ?multiple=${multiple}
      ?webkitdirectory=${webkitdirectory}
      @change=${({ target }) => onSelect(takeSelectedFiles(target))}
    />
  </label>
`;
