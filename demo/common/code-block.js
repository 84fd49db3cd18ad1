import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { highlightMarkup } from './highlight.js';
import { LightDomElement } from './light-dom-element.js';

/** Displays `code` with highlighting and a copy button. */
class CodeBlock extends LightDomElement {
  static properties = { code: {}, message: { state: true } };

  willUpdate(changed) {
    if (changed.has('code')) this.message = '';
  }

  async #copyCode() {
    try {
      await navigator.clipboard.writeText(this.code);
      this.message = 'Copied';
    } catch {
      // The permission is denied, or the context is not secure.
      getSelection().selectAllChildren(this.querySelector('code'));
      this.message = 'The clipboard is blocked. Press Ctrl+C or ⌘C to copy the selected text.';
    }
  }

  render() {
    // New nodes would clear the selection.
    const tokens = guard([this.code], () => highlightMarkup(this.code ?? ''));
    return html`
      <pre tabindex="0"><code>${tokens}</code></pre>
      <div class="code-actions">
        <span role="status">${this.message}</span>
        <button @click=${this.#copyCode}>Copy</button>
      </div>
    `;
  }
}

customElements.define('code-block', CodeBlock);
