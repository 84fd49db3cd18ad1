import { css } from 'lit';
import { toolbarStyles } from './toolbar.ts';

export const styles = css`
  :host {
    display: block;
    position: relative;
    width: 100%;
    min-height: 0;
    overflow: clip;
    -webkit-tap-highlight-color: transparent;
  }
  /* On the host itself, max-height would also clamp a height that the page sets. */
  :host::before {
    content: '';
    display: block;
    aspect-ratio: 4 / 3;
    max-height: 85svh;
  }
  :host(:fullscreen) {
    background: Canvas;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  canvas,
  .layer,
  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  canvas {
    border-radius: inherit;
    outline-offset: -2px;
    -webkit-user-select: none;
    user-select: none;
  }
  .interactive {
    touch-action: pan-y;
    cursor: grab;
  }
  .interactive:active {
    cursor: grabbing;
  }
  .measuring {
    cursor: crosshair;
  }
  .draggable ::slotted(*) {
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  :host(:fullscreen) canvas,
  :host(:fullscreen) .draggable ::slotted(*) {
    touch-action: none;
  }
  .surface {
    border-radius: inherit;
  }
  canvas:focus-visible + .crosshair {
    position: absolute;
    inset: calc(50% - 12px);
    border: 2px solid #0b63e5;
    border-radius: 50%;
    box-shadow: 0 0 0 1px #fff;
    pointer-events: none;
  }
  ${toolbarStyles}
  [part='hint'] {
    inset: 12px auto auto 50%;
    translate: -50%;
    padding: 2px 12px;
    white-space: nowrap;
    pointer-events: none;
  }
  @media (prefers-reduced-motion: no-preference) {
    .prompt {
      animation:
        fade-in 0.3s 0.6s backwards,
        sway 1.4s 1s 2 ease-in-out;
    }
  }
  @keyframes sway {
    25% {
      transform: translateX(-16px);
    }
    75% {
      transform: translateX(16px);
    }
  }
  [part='label'] {
    top: 0;
    left: 0;
    padding: 0 8px;
    background: #2a2c31;
    white-space: nowrap;
    pointer-events: none;
  }
  [part='label'].measurement {
    background: #0b63e5;
  }
  .behind-poster {
    opacity: 0;
  }
  .layer {
    display: grid;
    place-items: center;
    pointer-events: none;
  }
  .layer ::slotted(*),
  [part='error'] {
    pointer-events: auto;
  }
  img {
    object-fit: contain;
  }
  .delayed {
    animation: fade-in 0.2s 0.4s backwards;
  }
  @keyframes fade-in {
    from {
      opacity: 0;
      visibility: hidden;
    }
  }
  [part='progress'] {
    position: absolute;
    inset: auto 30% 8%;
    height: 3px;
    border-radius: 2px;
    overflow: clip;
    background: color-mix(in srgb, currentcolor 15%, transparent);
  }
  [part='progress'] div {
    height: 100%;
    background: currentcolor;
    opacity: 0.7;
  }
  [part='error'] {
    max-width: min(85%, 28em);
    padding: 0.7em 1em;
    border: 1px solid #8885;
    border-radius: 0.6em;
    background: Canvas;
    color: CanvasText;
    font-size: 0.875rem;
    line-height: 1.45;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .visually-hidden {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    contain: strict;
    clip-path: inset(50%);
    forced-color-adjust: none;
  }
  .hotspots ::slotted(*) {
    position: absolute;
    translate: -50% -50%;
  }
  .hotspots ::slotted([data-hidden]) {
    visibility: hidden;
  }
  /* A stop of a tour stays reachable, as it brings its point into view. */
  .hotspots ::slotted([data-hidden]:is([data-camera-orbit], [data-camera-target])) {
    visibility: visible;
    opacity: 0.5;
  }
  .hotspots ::slotted([data-position]:is([data-camera-orbit], [data-camera-target]):focus-visible) {
    left: clamp(56px, var(--lit-model-left), 100% - 56px) !important;
    top: clamp(20px, var(--lit-model-top), 100% - 60px) !important;
    z-index: 1;
    opacity: 1;
  }
  .part-probes {
    visibility: visible;
    color: transparent;
  }
  .part-probes * {
    position: absolute;
  }
  [part~='material'] {
    opacity: var(--file-opacity);
  }
  .part-probes > * {
    background-color: color(from currentcolor srgb r g b / alpha) !important;
  }
  .change-detector {
    opacity: inherit;
    transform: inherit;
    translate: inherit;
    rotate: inherit;
    scale: inherit;
    background-image: inherit;
    padding: calc(var(--lit-model-metallic) * 1px + 1px) 0 0;
    margin: calc(var(--lit-model-roughness) * 1px + 1px) 0 0;
    transition: 1ms allow-discrete;
  }
`;
