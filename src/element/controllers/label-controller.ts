import type { ReactiveController } from 'lit';
import type { ModelAttributes } from '../model-attributes.ts';

/** Forwards the host's `aria-label` and `aria-labelledby` to the canvas, which takes the focus. */
export class LabelController implements ReactiveController {
  /** The accessible name that the host's ARIA attributes give, or ''. */
  text = '';
  /** The elements that `aria-labelledby` refers to, or null. */
  elements: Element[] | null = null;
  readonly #host: ModelAttributes;
  readonly #internals: ElementInternals;

  constructor(host: ModelAttributes, internals: ElementInternals) {
    this.#host = host;
    this.#internals = internals;
    const requestUpdate = (): void => host.requestUpdate();
    new MutationObserver(requestUpdate).observe(host, {
      attributeFilter: ['aria-label', 'aria-labelledby'],
    });
    // The labelling elements may have been added or edited since the last update.
    host.addEventListener('focusin', requestUpdate);
    host.addController(this);
  }

  hostUpdate(): void {
    const host = this.#host;
    const root = host.getRootNode() as Partial<NonElementParentNode>;
    const ids = host.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
    const elements = ids.flatMap((id) => root.getElementById?.(id) ?? []);
    this.elements = elements.length ? elements : null;
    // Browsers without `ariaLabelledByElements` use this copy of the text.
    const labelledByText = elements.map(({ textContent }) => textContent).join(' ');
    this.text = (labelledByText.trim() || host.ariaLabel) ?? '';
    // ARIA prohibits a name on an element without a role.
    this.#internals.role = this.text ? 'group' : null;
  }
}
