import type { ReactiveController } from 'lit';
import { MAX_LIGHT_COUNT, type LightDescriptor } from '../../scene/lights.ts';
import { LIGHT_UPDATE_EVENT } from '../events.ts';
import { LitModelLight } from '../lit-model-light.ts';
import type { ModelAttributes } from '../model-attributes.ts';

/** A light that the page declares, on the host or on a child. */
export interface DeclaredLight extends Omit<LightDescriptor, 'color'> {
  /** CSS text. */
  color: string;
  element: HTMLElement;
  /** The attribute of `element` that holds `position`. */
  positionAttribute: string;
}

/** Reads the host's light DOM, and reports changes to its lights, hotspots and slotted content. */
export class ChildrenController implements ReactiveController {
  readonly #host: ModelAttributes;
  readonly #observer: MutationObserver;

  constructor(host: ModelAttributes, onChange: () => void) {
    this.#host = host;
    const affectsChild = ({ type, target }: MutationRecord): boolean =>
      (type === 'childList' ? target : target.parentNode) === host;
    this.#observer = new MutationObserver((records) => {
      if (!records.some(affectsChild)) return;
      host.requestUpdate();
      onChange();
    });
    host.addEventListener(LIGHT_UPDATE_EVENT, onChange);
    host.addController(this);
  }

  get hotspots(): HTMLElement[] {
    return [...this.#host.querySelectorAll<HTMLElement>(':scope > [slot^=hotspot]')];
  }

  get hotspotSlotNames(): string[] {
    return [...new Set(this.hotspots.map(({ slot }) => slot))];
  }

  get hasPoster(): boolean {
    return !!this.#host.querySelector(':scope > [slot=poster]');
  }

  /** The host's own light, if it has a position, and then its children. Empty for the studio. */
  get lights(): DeclaredLight[] {
    const host = this.#host;
    const lights = [...host.children]
      .filter((child) => child instanceof LitModelLight)
      .map((element): DeclaredLight => {
        const { position, type, color, intensity, range, space } = element;
        const positionAttribute = 'position';
        return { element, positionAttribute, position, type, color, intensity, range, space };
      });
    if (host.lightPosition) {
      lights.unshift({
        element: host,
        positionAttribute: 'light-position',
        position: host.lightPosition,
        type: host.lightType,
        color: host.lightColor,
        intensity: host.lightIntensity,
        range: host.lightRange,
        space: host.lightSpace,
      });
    }
    return lights.slice(0, MAX_LIGHT_COUNT);
  }

  hostConnected(): void {
    this.#observer.observe(this.#host, {
      childList: true,
      subtree: true,
      attributeFilter: ['slot', 'data-position'],
    });
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }
}
