import type { ModelError } from '../model/errors.ts';
import type { ModelWarning } from '../model/warnings.ts';

export interface ModelErrorEvent extends ErrorEvent {
  readonly error: ModelError;
}

export interface ModelWarningEvent extends Event, Readonly<ModelWarning> {
  readonly warning: ModelWarning;
}

export interface CameraChangeEvent extends Event {
  readonly source: 'user' | 'automatic';
}

export interface LightChangeEvent extends Event {
  /** The `<lit-model-light>` that was dragged, or the `<lit-model>` for its own light. */
  readonly light: HTMLElement;
  /** In the light's own space. */
  readonly position: readonly number[];
}

export interface MeasureEvent extends Event {
  /** This and `end` are in file space. */
  readonly start: readonly number[];
  readonly end: readonly number[];
  /** In file units. */
  readonly distance: number;
}

export interface SectionChangeEvent extends Event {
  /** The new value of the `section` property. */
  readonly section: string | null;
}

/** The events that `<lit-model>` itself dispatches. */
export interface ModelEventMap {
  progress: ProgressEvent;
  load: Event;
  error: ModelErrorEvent;
  warning: ModelWarningEvent;
  'camera-change': CameraChangeEvent;
  'light-change': LightChangeEvent;
  measure: MeasureEvent;
  'section-change': SectionChangeEvent;
}

export interface LitModelEventMap
  extends Omit<HTMLElementEventMap, keyof ModelEventMap>, ModelEventMap {}

export type AddEventListener<Target> = (<Type extends keyof LitModelEventMap>(
  type: Type,
  listener: (this: Target, event: LitModelEventMap[Type]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement['addEventListener'];

/** Internal: a `<lit-model-light>` dispatches it on its parent when a property is assigned. */
export const LIGHT_UPDATE_EVENT = 'lit-model-light-update';

/** Dispatches a non-bubbling `Event` that has `fields` as its own properties. */
export function emitEvent<Type extends keyof ModelEventMap>(
  target: EventTarget,
  type: Type,
  fields: Omit<ModelEventMap[Type], keyof Event>,
): void {
  target.dispatchEvent(Object.assign(new Event(type), fields));
}
