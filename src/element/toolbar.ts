import { css, html, nothing, type TemplateResult } from 'lit';
import type { ActionController } from './controllers/action-controller.ts';
import type { Messages } from './messages.ts';
import type { ModelAttributes } from './model-attributes.ts';

interface ToolbarButton {
  /** The first is the icon's name, and each is a part after `button-`. */
  names: [keyof typeof ICONS, ...string[]];
  label: string;
  isPressed?: boolean;
  onClick: (event: Event) => void;
}

/** At 0%, nothing of the model would be left. */
const MIN_SECTION_PERCENTAGE = 5;

/** Stroked paths in a box of 24 × 24. */
const ICONS = {
  reset: 'M5 12a7 7 0 1 0 2.2-5.1L5 9m0-4.5V9h4.5',
  'zoom-in': 'M12 6v12M6 12h12',
  'zoom-out': 'M6 12h12',
  fullscreen: 'M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4',
  'exit-fullscreen': 'M9 5v4H5m14 0h-4V5m0 14v-4h4M5 15h4v4',
  measure: 'm4 15 11-11 5 5-11 11zm4-4 2 2m1.5-5.5 2 2',
  section: 'M5 5h14v14H5zm0 7 7-7M5 19 19 5m-7 14 7-7',
};

function listButtons(
  host: ModelAttributes,
  actions: ActionController,
  messages: Messages,
): ToolbarButton[] {
  const tools = host.toolbar ?? (actions.canReset ? ['reset'] : []);
  const { isFullscreen } = actions;
  const reset = ({ target }: Event): void => {
    // This button is about to disappear.
    if (!host.toolbar && (target as Element).closest('button')!.matches(':focus-visible'))
      host.shadowRoot!.querySelector('canvas')!.focus();
    actions.reset();
  };
  const buttonsByTool: Record<string, ToolbarButton[] | false> = {
    section: [
      {
        names: ['section'],
        label: messages.sectionButton,
        isPressed: !!host.section,
        onClick: () => actions.toggleSection(),
      },
    ],
    measure: [
      {
        names: ['measure'],
        label: messages.measureButton,
        isPressed: host.measure,
        onClick: () => actions.toggleMeasure(),
      },
    ],
    zoom: host.controls.includes('zoom') && [
      {
        names: ['zoom-out', 'zoom'],
        label: messages.zoomOutButton,
        onClick: () => actions.zoom(-2),
      },
      { names: ['zoom-in', 'zoom'], label: messages.zoomInButton, onClick: () => actions.zoom(2) },
    ],
    reset: [{ names: ['reset'], label: messages.resetButton, onClick: reset }],
    fullscreen: host.ownerDocument.fullscreenEnabled && [
      {
        names: isFullscreen ? ['exit-fullscreen', 'fullscreen'] : ['fullscreen'],
        label: messages.fullscreenButton,
        isPressed: isFullscreen,
        onClick: () => actions.toggleFullscreen(),
      },
    ],
  };
  return Object.entries(buttonsByTool).flatMap(
    ([tool, buttons]) => ((tools as readonly string[]).includes(tool) && buttons) || [],
  );
}

const renderButton = ({ names, label, isPressed, onClick }: ToolbarButton): TemplateResult =>
  html`<button
    type="button"
    part="button ${names.map((name) => `button-${name}`).join(' ')}"
    aria-label=${label}
    title=${label}
    aria-pressed=${isPressed ?? nothing}
    @click=${onClick}
  >
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[names[0]]} /></svg>
  </button>`;

export function renderToolbar(
  host: ModelAttributes,
  actions: ActionController,
  messages: Messages,
): TemplateResult | typeof nothing {
  const buttons = listButtons(host, actions, messages);
  if (!buttons.length) return nothing;
  const percentage = host.toolbar?.includes('section') ? actions.sectionPercentage : undefined;
  const slider =
    percentage === undefined
      ? nothing
      : html`<input
          part="slider"
          type="range"
          min=${MIN_SECTION_PERCENTAGE}
          step="any"
          aria-label=${messages.sectionSlider}
          aria-valuetext="${Math.round(percentage)}%"
          .value=${String(percentage)}
          @input=${({ target }: Event) => actions.moveSection(+(target as HTMLInputElement).valueAsNumber.toFixed(1))}
        />`;
  return html`<div part="toolbar" role="group" aria-label=${messages.toolbar}>
    ${slider}${buttons.map(renderButton)}
  </div>`;
}

export const toolbarStyles = css`
  [part='toolbar'],
  [part='hint'],
  [part='label'] {
    position: absolute;
    box-sizing: border-box;
    border-radius: 18px;
    background: #2a2c31d9;
    box-shadow: 0 0 0 1px #fff3;
    color: #fff;
    font: 500 12px/22px system-ui;
  }
  [part='toolbar'] {
    inset: auto 8px 8px auto;
    max-width: calc(100% - 16px);
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    align-items: center;
  }
  button {
    flex: 1 0 26px;
    width: 32px;
    min-width: 0;
    max-width: 32px;
    height: 32px;
    padding: 0;
    display: grid;
    place-items: center;
    border: 2px solid transparent;
    border-radius: inherit;
    background: none padding-box;
    color: inherit;
    cursor: pointer;
    touch-action: manipulation;
  }
  @media (hover: hover) {
    button:hover {
      background-color: #fff3;
    }
  }
  @media (pointer: coarse) {
    [part='toolbar'] {
      border-radius: 20px;
    }
    button {
      flex-basis: 30px;
      width: 40px;
      max-width: 40px;
      height: 40px;
    }
  }
  button[aria-pressed='true'] {
    background-color: #0b63e5;
  }
  button:focus-visible {
    outline: 2px solid;
    outline-offset: -3px;
  }
  svg {
    width: 20px;
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  input {
    flex: 1 0 60px;
    width: 130px;
    min-width: 0;
    height: 24px;
    margin: 0 6px 0 12px;
    accent-color: #fff;
  }
`;
