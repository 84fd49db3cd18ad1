import { html, nothing, type TemplateResult } from 'lit';
import type { ActionController } from './controllers/action-controller.ts';
import type { AnnotationController } from './controllers/annotation-controller.ts';
import type { ChildrenController } from './controllers/children-controller.ts';
import type { LabelController } from './controllers/label-controller.ts';
import type { LoadController } from './controllers/load-controller.ts';
import type { PointerController } from './controllers/pointer-controller.ts';
import type { Messages } from './messages.ts';
import type { ModelAttributes } from './model-attributes.ts';
import { renderToolbar } from './toolbar.ts';

export interface TemplateState {
  messages: Messages;
  loading: LoadController;
  label: LabelController;
  children: ChildrenController;
  pointer: PointerController;
  actions: ActionController;
  annotations: AnnotationController;
  /** Their children are managed imperatively, because scripts hold references to their styles. */
  probeContainers: HTMLElement[];
}

/** The width of the progress bar while the total size is unknown. */
const INDETERMINATE_PROGRESS = 0.3;

const preventDefault = (event: Event): void => event.preventDefault();

export function renderTemplate(host: ModelAttributes, state: TemplateState): TemplateResult {
  const { messages, loading, children, pointer, actions, annotations } = state;
  const { status } = loading;
  const keyHints = [
    ...host.controls,
    'reset' as const,
    ...(host.measure ? ['measure' as const] : []),
  ].map((control) => messages[control]);
  return html`
    <div
      class=${host.controls.length ? 'surface draggable' : 'surface'}
      @pointerdown=${pointer.onPointerDown}
      @pointermove=${pointer.onPointerMove}
      @pointerup=${pointer.onPointerUp}
      @pointercancel=${pointer.releasePointer}
      @touchmove=${pointer.touchMoveListener}
      @dragstart=${preventDefault}
    >
      ${renderCanvas(host, state)}
      <div class="crosshair" ?hidden=${!host.measure}></div>
      <div class="hotspots" ?hidden=${status !== 'loaded'} @click=${pointer.hotspotClickListener}>
        ${children.hotspotSlotNames.map((name) => html`<slot name=${name}></slot>`)}
      </div>
    </div>
    <slot name="poster" class="layer" ?hidden=${status === 'loaded'}>
      <img
        part="poster"
        alt=""
        loading=${host.loading}
        src=${host.poster || nothing}
        ?hidden=${!host.poster}
      />
    </slot>
    ${renderProgress(state)} ${renderError(state)}
    <div class="visually-hidden" role="status" .textContent=${getStatusText(state)}></div>
    <div id="key-hints" hidden .textContent=${keyHints.join(' ')}></div>
    ${annotations.container}
    ${status === 'loaded' ? [renderHint(host, state), renderToolbar(host, actions, messages)] : nothing}
    ${state.probeContainers}
  `;
}

function renderCanvas(host: ModelAttributes, state: TemplateState): TemplateResult {
  const { messages, loading, label, children, pointer } = state;
  const isInteractive = (host.controls.length > 0 || host.measure) && !loading.error;
  const isBehindPoster = loading.status !== 'loaded' && (host.poster || children.hasPoster);
  // The `application` role makes screen readers pass arrow keys through.
  return html`<canvas
    part="canvas"
    width="1"
    height="1"
    class="${isInteractive ? 'interactive' : ''} ${isBehindPoster ? 'behind-poster' : ''} ${host.measure ? 'measuring' : ''}"
    role=${isInteractive ? 'application' : 'img'}
    tabindex=${isInteractive ? 0 : nothing}
    aria-label=${label.text || host.alt || messages.label}
    .ariaLabelledByElements=${label.elements}
    aria-roledescription=${messages.label}
    aria-describedby=${isInteractive ? 'key-hints' : nothing}
    @dblclick=${pointer.onDoubleClick}
    @contextmenu=${pointer.onContextMenu}
  ></canvas>`;
}

function renderHint(
  host: ModelAttributes,
  { messages, actions, annotations }: TemplateState,
): TemplateResult | typeof nothing {
  const showsPrompt =
    host.interactionPrompt && host.controls.includes('orbit') && !actions.hasInteracted;
  if (host.measure ? annotations.pointCount > 1 : !showsPrompt) return nothing;
  // The key hints say the same to screen readers.
  return html`<div part="hint" class=${host.measure ? '' : 'prompt'} aria-hidden="true">
    ${host.measure ? messages.measurePrompt : messages.prompt}
  </div>`;
}

function renderProgress({ messages, loading }: TemplateState): TemplateResult {
  const { status, progress } = loading;
  // A strict Content Security Policy allows the `style` property, but not the attribute.
  return html`<slot name="progress" class="layer delayed" ?hidden=${status !== 'loading'}>
    <div
      part="progress"
      role="progressbar"
      aria-label=${messages.loading}
      aria-valuenow=${progress === undefined ? nothing : Math.round(progress * 100)}
    >
      <div .style=${`width: ${(progress ?? INDETERMINATE_PROGRESS) * 100}%`}></div>
    </div>
  </slot>`;
}

function renderError({ messages, loading: { error } }: TemplateState): TemplateResult {
  const text =
    error && (typeof messages.error === 'string' ? messages.error : messages.error(error));
  // oxfmt-ignore
  return html`<div class="layer" role="alert"><slot name="error" ?hidden=${!error}
    ><div part="error">${text}</div></slot></div>`;
}

const getStatusText = ({ messages, loading: { status }, annotations }: TemplateState): string =>
  annotations.measurementText ||
  (status === 'loading' || status === 'loaded' ? messages[status] : '');
