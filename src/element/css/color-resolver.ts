import type { Color } from '../../model/color.ts';
import { getOrCreate } from '../../util/cache.ts';
import { createProbe, createProbeContainer, readBackgroundColor } from './style-probe.ts';

/** Resolves CSS colors against the page's styles, and reports when those change a result. */
export class ColorResolver {
  readonly container: HTMLElement;
  readonly #probesByCss = new Map<string, HTMLElement>();
  readonly #usedCss = new Set<string>();

  constructor(onChange: () => void) {
    this.container = createProbeContainer(onChange);
  }

  /** Returns undefined for `null`, and for a `var()` that the page does not define. */
  resolve(css: string | null): Color | undefined {
    if (!css) return undefined;
    this.#usedCss.add(css);
    const probe = getOrCreate(this.#probesByCss, css, () => {
      const newProbe = createProbe();
      // `color` is inherited, which triggers the events. The background exposes sRGB channels.
      newProbe.style.color = css;
      newProbe.style.backgroundColor = `color(from ${css} srgb r g b / alpha)`;
      return this.container.appendChild(newProbe);
    });
    return readBackgroundColor(getComputedStyle(probe));
  }

  /** Removes the probes of the colors that were not resolved since the previous call. */
  removeUnusedProbes(): void {
    for (const [css, probe] of this.#probesByCss) {
      if (this.#usedCss.delete(css)) continue;
      probe.remove();
      this.#probesByCss.delete(css);
    }
  }
}
