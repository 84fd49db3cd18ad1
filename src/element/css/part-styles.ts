import type { Bounds } from '../../model/mesh.ts';
import type { Model } from '../../model/model.ts';
import { EMPTY_PART_STYLES, type PartStyle, type PartStyles } from '../../scene/draw-list.ts';
import { centerOnGroup, getGroupBounds } from '../../scene/group-bounds.ts';
import { readCssTransform } from './css-transform.ts';
import { MATERIAL_PROPERTIES, readMaterialStyle } from './material-style.ts';
import { createPartNames, type NamedItem, type PartNames } from './part-names.ts';
import { createProbe, createProbeContainer, readBackgroundColor } from './style-probe.ts';

/** A material or group of the model. */
export interface Part {
  /** As the file has it. */
  readonly name: string;
  /** The name for `::part()`. Empty after the first 500 of a type, which only `style` can reach. */
  readonly part: string;
  /** Styles it from script, as `::part()` does from CSS. */
  readonly style: CSSStyleDeclaration;
}

export interface GroupPart extends Part {
  /** In file space. */
  readonly bounds: Bounds;
}

export interface ModelParts {
  materials: Part[];
  groups: GroupPart[];
}

type PartType = 'material' | 'group';

/** Each part is two elements, and this many take about 20 ms to style and read. */
const MAX_NAMED_PARTS = 500;

/** Exposes a model's materials and groups as CSS parts, and reads their computed styles. */
export class PartStyleReader {
  readonly container: HTMLElement;
  readonly #partsByProbe = new Map<HTMLElement, [type: PartType, index: number]>();
  readonly #dirtyProbes = new Set<HTMLElement>();
  readonly #host: HTMLElement;
  readonly #onChange: () => void;
  #model?: Model;
  #parts?: ModelParts;
  #styles = EMPTY_PART_STYLES;

  constructor(host: HTMLElement, onChange: () => void) {
    this.#host = host;
    // Firefox starts no transition on a probe for a value that it inherits from a transition.
    for (const type of ['transitionrun', 'transitionend'] as const) {
      host.addEventListener(type, ({ propertyName }) => {
        if (!MATERIAL_PROPERTIES.includes(propertyName)) return;
        this.invalidate();
        onChange();
      });
    }
    this.#onChange = onChange;
    this.container = createProbeContainer((probe) => {
      this.#dirtyProbes.add(probe);
      onChange();
    });
    this.container.classList.add('part-probes');
  }

  /** If only the materials have changed, the parts are kept, with their inline styles. */
  createParts(model: Model): ModelParts {
    const previous = this.#model;
    const hasSameParts =
      model.mesh === previous?.mesh &&
      model.materials.every(({ name }, i) => name === previous.materials[i].name);
    if (!hasSameParts) this.removeParts();
    this.#model = model;
    for (const probe of this.#partsByProbe.keys()) this.#initializeProbe(probe);
    const createAll = (type: PartType, items: readonly NamedItem[]): Part[] =>
      createPartNames(type, items).map((names, i) =>
        this.#createPart(type, i, items[i].name, names),
      );
    return (this.#parts ??= {
      materials: createAll('material', model.materials).filter(({ name }) => name),
      groups: createAll('group', model.groups).map(
        (part, i) =>
          Object.defineProperty(part, 'bounds', {
            enumerable: true,
            get: () => getGroupBounds(model, i),
          }) as GroupPart,
      ),
    });
  }

  removeParts(): void {
    this.#model = this.#parts = undefined;
    this.#styles = EMPTY_PART_STYLES;
    this.#partsByProbe.clear();
    this.#dirtyProbes.clear();
    this.container.replaceChildren();
  }

  /** Marks every part dirty. CSS dispatches no events under `display: none`. */
  invalidate(): void {
    for (const probe of this.#partsByProbe.keys()) this.#dirtyProbes.add(probe);
  }

  /** Returns the same object until a style changes. */
  readStyles(): PartStyles {
    this.updateStyles();
    return this.#styles;
  }

  /** Reads the dirty probes. Returns whether a transition or animation is running on any. */
  updateStyles(): boolean {
    if (!this.#dirtyProbes.size) return false;
    const previous = this.#styles;
    let next: Record<keyof PartStyles, Map<number, PartStyle>> | undefined;
    for (const probe of this.#dirtyProbes) {
      const [type, index = 0] = this.#partsByProbe.get(probe) ?? [];
      if (!type) continue;
      const style = this.#readProbe(probe, type, index);
      if (JSON.stringify(style) === JSON.stringify(previous[`${type}s`].get(index))) continue;
      next ??= { materials: new Map(previous.materials), groups: new Map(previous.groups) };
      if (style) next[`${type}s`].set(index, style);
      else next[`${type}s`].delete(index);
    }
    this.#styles = next ?? previous;

    // An animated probe stays dirty, because it changes without events.
    this.#dirtyProbes.clear();
    for (const { effect, playState } of this.container.getAnimations({ subtree: true })) {
      const probe = (effect as KeyframeEffect).target as HTMLElement;
      if (playState === 'running' && this.#partsByProbe.has(probe)) this.#dirtyProbes.add(probe);
    }
    const isInheritedTransition = (animation: Animation): boolean =>
      animation.playState === 'running' &&
      MATERIAL_PROPERTIES.includes((animation as CSSTransition).transitionProperty);
    if (this.#host.getAnimations().some(isInheritedTransition)) this.invalidate();
    return this.#dirtyProbes.size > 0;
  }

  #createPart(type: PartType, index: number, name: string, names: PartNames): Part {
    const { mesh } = this.#model!;
    const isNamed = index < MAX_NAMED_PARTS;
    const attachProbe = (): HTMLElement => {
      const probe = createProbe();
      probe.setAttribute('part', isNamed ? names.allNames.join(' ') : type);
      // A script can keep a part after its model is replaced.
      if (mesh !== this.#model?.mesh) return probe;
      this.#partsByProbe.set(probe, [type, index]);
      this.#initializeProbe(probe);
      this.#onChange();
      return this.container.appendChild(probe);
    };
    let probe = isNamed ? attachProbe() : undefined;
    return {
      name,
      part: isNamed ? names.uniqueName : '',
      get style() {
        return (probe ??= attachProbe()).style;
      },
    };
  }

  #initializeProbe(probe: HTMLElement): void {
    const [type, index] = this.#partsByProbe.get(probe)!;
    if (type === 'material')
      probe.style.setProperty('--file-opacity', `${this.#model!.materials[index].opacity}`);
    this.#dirtyProbes.add(probe);
  }

  /** Returns undefined for a part that the page does not style. */
  #readProbe(probe: HTMLElement, type: PartType, index: number): PartStyle | undefined {
    const model = this.#model!;
    const computed = getComputedStyle(probe);
    // The initial color is transparent, so a transition from it blends over the file's color.
    const color = readBackgroundColor(computed);
    if (!color) return undefined;
    const opacity = computed.visibility === 'visible' ? Number(computed.opacity) : 0;
    const transform = type === 'group' ? readCssTransform(computed) : undefined;
    const fileOpacity = type === 'group' ? 1 : model.materials[index].opacity;
    const materialStyle = type === 'material' ? readMaterialStyle(computed) : {};
    const hasMaterialStyle = Object.values(materialStyle).some((value) => value !== undefined);
    if (!color[3] && !transform && !hasMaterialStyle && Math.abs(opacity - fileOpacity) < 1e-4)
      return undefined;
    return {
      ...materialStyle,
      color,
      opacity,
      transform: transform && centerOnGroup(transform, model, index),
    };
  }
}
