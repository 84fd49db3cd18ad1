import type { PartStyle } from '../../scene/draw-list.ts';
import { clamp } from '../../util/clamp.ts';

export const MATERIAL_PROPERTIES = ['--lit-model-metallic', '--lit-model-roughness'];

/** Gives the custom properties a type in the document of `view`, so that they can be transitioned. */
export function registerMaterialProperties(view: typeof globalThis): void {
  for (const name of MATERIAL_PROPERTIES) {
    try {
      view.CSS.registerProperty({
        name,
        syntax: '<number> | auto',
        initialValue: 'auto',
        inherits: true,
      });
    } catch {
      // Another element has registered it.
    }
  }
}

/** Returns the properties that apply only to materials. Each is undefined if the page leaves it alone. */
export function readMaterialStyle(
  computed: CSSStyleDeclaration,
): Pick<PartStyle, 'metallic' | 'roughness' | 'imageUrl' | 'magFilter'> {
  const [metallic, roughness] = MATERIAL_PROPERTIES.map((name) => {
    const value = parseFloat(computed.getPropertyValue(name));
    return Number.isNaN(value) ? undefined : clamp(value);
  });
  const { backgroundImage, imageRendering } = computed;
  const imageUrl = /^url\("((?:[^"\\]|\\.)+)"\)/.exec(backgroundImage)?.[1].replace(/\\(.)/g, '$1');
  const magFilter = /pixelated|crisp/.test(imageRendering) ? 'nearest' : 'linear';
  return {
    metallic,
    roughness,
    imageUrl,
    magFilter: imageRendering === 'auto' ? undefined : magFilter,
  };
}
