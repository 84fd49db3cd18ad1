import { createRaycastTarget, type RaycastTarget } from '../scene/raycast.ts';
import type { Scene } from '../scene/scene.ts';
import { attachToSurface, projectPoint, type SurfacePoint } from '../scene/surface-point.ts';
import { parseVector } from '../util/parse-values.ts';

interface Anchor {
  /** The `data-position` that `point` was computed from. */
  text: string;
  point?: SurfacePoint;
}

/** Positions the hotspots of one element over one model. */
export class HotspotController {
  readonly #anchors = new WeakMap<Element, Anchor>();

  /** Moves each element over its `data-position`, and sets `data-hidden` if that is occluded. */
  async update(scene: Scene, elements: HTMLElement[]): Promise<void> {
    if (!elements.length) return;
    const target = await createRaycastTarget(scene);
    for (const element of elements) {
      const { point } = this.#getAnchor(scene, target, element);
      const projected = point && projectPoint(scene, target, point);
      element.toggleAttribute('data-hidden', !projected || projected.isHidden);
      if (!projected) continue;
      const { style } = element;
      // The element's styles use the custom properties to keep a focused hotspot in view.
      style.setProperty('--lit-model-left', (style.left = `${50 + projected.x * 50}%`));
      style.setProperty('--lit-model-top', (style.top = `${50 - projected.y * 50}%`));
    }
  }

  #getAnchor(scene: Scene, target: RaycastTarget, element: HTMLElement): Anchor {
    const text = element.dataset.position ?? '';
    const cached = this.#anchors.get(element);
    if (cached?.text === text) return cached;
    const position = parseVector(text);
    const anchor = { text, point: position && attachToSurface(scene, target, position) };
    this.#anchors.set(element, anchor);
    return anchor;
  }
}
