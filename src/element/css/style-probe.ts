// A probe is an empty element whose computed style the renderer reads. Its child inherits that
// style with a 1 ms transition, so every change dispatches `transitionrun` and nothing polls.
import type { Color } from '../../model/color.ts';
import { clamp } from '../../util/clamp.ts';

export function createProbe(): HTMLElement {
  const probe = document.createElement('i');
  probe.appendChild(document.createElement('i')).className = 'change-detector';
  return probe;
}

/** @param onChange Called with each probe in the container whose style may have changed. */
export function createProbeContainer(onChange: (probe: HTMLElement) => void): HTMLElement {
  const container = document.createElement('div');
  container.className = 'visually-hidden';
  // A change that is reverted before its transition advances only cancels that transition.
  for (const type of ['transitionrun', 'transitioncancel', 'animationstart']) {
    container.addEventListener(type, (event) => {
      event.stopPropagation();
      const target = event.target as HTMLElement;
      onChange(target.firstChild ? target : target.parentElement!);
    });
  }
  return container;
}

/** Parses a computed background that was specified as `color(from … srgb r g b / alpha)`. */
export function readBackgroundColor({ backgroundColor }: CSSStyleDeclaration): Color | undefined {
  const channels = /^color\(srgb (.+)\)/.exec(backgroundColor)?.[1].split(/[ /]+/);
  return channels && [0, 1, 2, 3].map((i) => clamp(Number(channels[i] ?? 1) || 0));
}
