import { LIGHT_SPACES, LIGHT_TYPES, type LightSpace, type LightType } from '../scene/lights.ts';
import { attribute, AttributeElement } from './attributes/attribute-element.ts';
import {
  colorConverter,
  createKeywordConverter,
  nonNegativeConverter,
  rangeConverter,
  vectorConverter,
} from './attributes/converters.ts';
import { LIGHT_UPDATE_EVENT } from './events.ts';

/**
 * A light, as a child of `<lit-model>`. A model takes eight in all.
 *
 * @tag lit-model-light
 */
export class LitModelLight extends AttributeElement {
  /**
   * Three numbers. A directional light shines from there toward the origin.
   * @default 2 3 4
   */
  @attribute(vectorConverter) accessor position: readonly number[] = [2, 3, 4];

  /** `point` or `directional`. */
  @attribute(createKeywordConverter(LIGHT_TYPES)) accessor type: LightType = 'point';

  /** A colour. */
  @attribute(colorConverter) accessor color: string = 'white';

  /** Multiplies the colour. */
  @attribute(nonNegativeConverter) accessor intensity: number = 1;

  /**
   * The distance, in the light's space, at which a point light has faded to nothing.
   * @default none
   */
  @attribute(rangeConverter) accessor range: number = Infinity;

  /** What `position` is relative to: `scene`, `camera` or `file`. */
  @attribute(createKeywordConverter(LIGHT_SPACES)) accessor space: LightSpace = 'scene';

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    // An upgrade changes the parent's lights without a DOM mutation.
    this.handleAssignment();
  }

  /** @internal */
  override handleAssignment(): void {
    this.parentElement?.dispatchEvent(new Event(LIGHT_UPDATE_EVENT));
  }
}
