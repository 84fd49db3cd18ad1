import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { parseSection } from '../../../src/scene/section.ts';
import { LightDomElement } from '../../common/light-dom-element.js';
import { ATTRIBUTES } from '../state/attributes.js';
import { renderChips } from './templates.js';

const pixelContext = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });

/** Converts a CSS color to the "#rrggbb" that a color input requires. */
function convertToHex(color) {
  for (const fillStyle of ['white', color])
    Object.assign(pixelContext, { fillStyle }).fillRect(0, 0, 1, 1);
  const channels = [...pixelContext.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** The control of one attribute. Text stays in the field, and out of the state, until it is valid. */
class AttributeField extends LightDomElement {
  static properties = {
    name: {},
    /** Undefined if the attribute is absent. */
    value: { attribute: false },
    /** Takes `name` and the value or `null`, and returns an error message if it refuses it. */
    setValue: { attribute: false },
    /** A change discards `draft`. */
    revision: { attribute: false },
    /** A problem with `value`, such as a URL that does not load. */
    warning: { attribute: false },
    draft: { state: true },
    error: { state: true },
  };

  get #definition() {
    return ATTRIBUTES[this.name];
  }

  willUpdate(changed) {
    if (changed.has('value') || changed.has('revision')) this.draft = this.error = undefined;
  }

  #submitValue(value) {
    this.error = this.setValue(this.name, value);
    if (!this.error) this.draft = undefined;
  }

  #submitDraft() {
    if (this.draft === undefined) return;
    const emptyValue = this.#definition.hasToggle && this.value !== undefined ? '' : null;
    this.#submitValue(this.draft.replace(/[\r\n]+/g, ' ').trim() || emptyValue);
  }

  #handleKeyDown(event) {
    if (event.key === 'Escape') this.draft = this.error = undefined;
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    this.#submitDraft();
  }

  /** A textarea wraps, so a long value stays whole in a narrow panel. */
  #renderText() {
    return html`<textarea
      id="set-${this.name}"
      rows="1"
      spellcheck="false"
      autocapitalize="off"
      enterkeyhint="done"
      placeholder=${this.#definition.placeholder}
      aria-invalid=${!!this.error}
      aria-describedby="message-${this.name}"
      .value=${live(this.draft ?? this.value ?? '')}
      @input=${({ target }) => (this.draft = target.value)}
      @blur=${this.#submitDraft}
      @keydown=${this.#handleKeyDown}
    ></textarea>`;
  }

  #renderCheckbox(id, label) {
    return html`<input
      type="checkbox"
      id=${id}
      aria-label=${label}
      .checked=${live(this.value !== undefined)}
      @change=${({ target }) => this.#submitValue(target.checked ? '' : null)}
    />`;
  }

  #renderSlider([min, max, step, defaultPosition], position, formatValue = String) {
    return html`<input
      type="range"
      aria-label="${this.#definition.label} slider"
      min=${min}
      max=${max}
      step=${step}
      .value=${live(String(Number.isFinite(position) ? position : defaultPosition))}
      @input=${({ target }) => this.#submitValue(formatValue(target.value))}
    />`;
  }

  #renderControl() {
    const { name, value } = this;
    const { control, label, options, range, converter } = this.#definition;
    const selectOption = (option) => this.#submitValue(option === options[0] ? null : option);
    const parsed = value ? converter?.parse(value) : undefined;
    switch (control) {
      case 'chips':
        return renderChips(name, label, options, value ?? options[0], selectOption);
      case 'select':
        return html`<select id="set-${name}" @change=${({ target }) => selectOption(target.value)}>
          ${options.map(
            (option) =>
              html`<option .selected=${live(option === (value ?? options[0]))}>${option}</option>`,
          )}
        </select>`;
      case 'slider':
        return html`${this.#renderSlider(range, parsed)}${this.#renderText()}`;
      case 'section': {
        const { directionText = 'x', position, isPercentage } = parseSection(value ?? '') ?? {};
        const formatSection = (percentage) => `${directionText} ${percentage}%`;
        const percentage = isPercentage ? position : undefined;
        return html`${this.#renderSlider([0, 100, 1, 50], percentage, formatSection)}${this.#renderText()}`;
      }
      case 'color':
        return html`${this.#renderText()}<input
            type="color"
            class=${parsed ? '' : 'unset'}
            aria-label="${label} picker"
            .value=${live(convertToHex(parsed ?? 'white'))}
            @input=${({ target }) => this.#submitValue(target.value)}
          />`;
      default:
        return this.#renderText();
    }
  }

  render() {
    const { name } = this;
    const { control, label, hasToggle } = this.#definition;
    const isCheckbox = control === 'checkbox';
    return html`
      <div class="field-label">
        ${isCheckbox ? this.#renderCheckbox(`set-${name}`, nothing) : nothing}
        ${hasToggle ? this.#renderCheckbox(`toggle-${name}`, `Enable ${name}`) : nothing}
        <label for=${control === 'chips' ? nothing : `set-${name}`}
          >${label} <code>${name}</code></label
        >
      </div>
      ${isCheckbox ? nothing : html`<div class="row">${this.#renderControl()}</div>`}
      <p id="message-${name}" class="field-message" aria-live="polite">
        ${this.error ?? this.warning}
      </p>
    `;
  }
}

customElements.define('attribute-field', AttributeField);
