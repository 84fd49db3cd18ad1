import type { ModelError } from '../model/errors.ts';

/** The element's visible text, and its text for screen readers. */
export interface Messages {
  /** The role description, and the accessible name if the page gives none. */
  label: string;
  orbit: string;
  zoom: string;
  pan: string;
  reset: string;
  /** The hint of `interaction-prompt`. */
  prompt: string;
  /** The hint of `measure`, and its key hint. */
  measurePrompt: string;
  measure: string;
  /** Formats a label of `dimensions` or `measure`. `unit` is empty if it is unknown. */
  length: (value: number, unit: string) => string;
  toolbar: string;
  resetButton: string;
  zoomInButton: string;
  zoomOutButton: string;
  fullscreenButton: string;
  measureButton: string;
  sectionButton: string;
  sectionSlider: string;
  loading: string;
  loaded: string;
  error: string | ((error: ModelError) => string);
}

export const DEFAULT_MESSAGES: Messages = {
  label: '3D model',
  orbit: 'Arrow keys turn it.',
  zoom: 'Plus and minus zoom.',
  pan: 'Shift with arrow keys moves it.',
  reset: 'Home resets the view.',
  prompt: 'Drag to turn',
  measurePrompt: 'Select two points',
  measure: 'Enter measures from the center of the view, and Escape clears.',
  length: (value, unit) =>
    `${value.toLocaleString(undefined, { maximumSignificantDigits: 4, maximumFractionDigits: 0, roundingPriority: 'morePrecision' })} ${unit}`.trim(),
  toolbar: '3D model controls',
  resetButton: 'Reset view',
  zoomInButton: 'Zoom in',
  zoomOutButton: 'Zoom out',
  fullscreenButton: 'Full screen',
  measureButton: 'Measure',
  sectionButton: 'Section',
  sectionSlider: 'Section position',
  loading: 'Loading 3D model',
  loaded: '3D model loaded',
  error: (error) => error.message,
};
