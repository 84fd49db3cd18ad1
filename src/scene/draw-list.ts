import type { Color } from '../model/color.ts';
import type { Mesh, Submesh } from '../model/mesh.ts';
import type { Model } from '../model/model.ts';
import type { Sampler } from '../model/texture.ts';
import { memoize } from '../util/cache.ts';
import { multiplyMatrices, type Matrix } from './matrix.ts';
import type { SceneTransform } from './scene-transform.ts';

/** The computed CSS of a material or group. */
export interface PartStyle {
  /** Its alpha is the weight with which it replaces the underlying color. */
  color: Color;
  /** 0 if hidden. A material's replaces the file's opacity, and a group's multiplies it. */
  opacity: number;
  /** Applies to mesh positions. */
  transform?: Matrix;
  /** These apply to materials only, and replace the file's values. */
  metallic?: number;
  roughness?: number;
  imageUrl?: string;
  magFilter?: Sampler['magFilter'];
}

/** The styled parts, by index. Immutable, so derived data is cached by its identity. */
export interface PartStyles {
  materials: ReadonlyMap<number, PartStyle>;
  groups: ReadonlyMap<number, PartStyle>;
}

export const EMPTY_PART_STYLES: PartStyles = { materials: new Map(), groups: new Map() };

/** Adjacent submeshes with the same material and styles. `node` is that of the first. */
export interface Draw extends Submesh {
  /** Colors to blend over the base color, in order. */
  tints: Color[];
  materialStyle?: PartStyle;
  opacity: number;
  transform?: Matrix;
}

/** Returns the matrix from the mesh positions of `draw` to scene space. */
export const getDrawMatrix = (draw: Draw | undefined, { matrix }: SceneTransform): Matrix =>
  draw?.transform ? multiplyMatrices(matrix, draw.transform) : matrix;

/**
 * Returns the visible submeshes, merged into as few draws as `styles` allows.
 *
 * @param mesh `model.mesh`, or a mesh derived from it.
 */
export const getDrawList = memoize(buildDrawList);

function buildDrawList({ materials, nodes }: Model, mesh: Mesh, styles: PartStyles): Draw[] {
  const draws: Draw[] = [];
  let previousStyles: PartStyle[] = [];
  for (const submesh of mesh.submeshes) {
    const groupStyles = styles.groups.size
      ? nodes[submesh.node].groups.flatMap((group) => styles.groups.get(group) ?? [])
      : previousStyles;
    const previous = draws.at(-1);
    if (
      previous?.material === submesh.material &&
      previous.primitive === submesh.primitive &&
      previous.hasUvs === submesh.hasUvs &&
      previous.isSingleSided === submesh.isSingleSided &&
      groupStyles.length === previousStyles.length &&
      groupStyles.every((style, i) => style === previousStyles[i])
    ) {
      previous.count += submesh.count;
      continue;
    }
    const materialStyle = styles.materials.get(submesh.material);
    const materialOpacity = (materialStyle ?? materials[submesh.material]).opacity;
    const transforms = groupStyles.flatMap(({ transform }) => (transform ? [transform] : []));
    // A spread would take most of the time of this function, which runs on each frame of an explosion.
    const { start, count, primitive, material, node, hasUvs, isSingleSided } = submesh;
    draws.push({
      start,
      count,
      primitive,
      material,
      node,
      hasUvs,
      isSingleSided,
      tints: [materialStyle, ...groupStyles].flatMap((style) =>
        style?.color[3] ? [style.color] : [],
      ),
      materialStyle,
      opacity: groupStyles.reduce((product, { opacity }) => product * opacity, materialOpacity),
      transform: transforms.length ? multiplyMatrices(...transforms) : undefined,
    });
    previousStyles = groupStyles;
  }
  return draws.filter((draw) => draw.count && draw.opacity);
}

/** The opacity of the body of clear glass, which keeps a faint tint visible. */
const MIN_GLASS_OPACITY = 0.15;

/** Returns the opacity of `draw` with its transmission, which only `pbr` shows. */
export function getDrawOpacity({ materials }: Model, draw: Draw, isPbr: boolean): number {
  const { finish, baseColor } = materials[draw.material];
  if (!isPbr || !finish.transmission) return draw.opacity;
  // Glass passes only its own color, so dark glass hides what is behind it.
  const [red, green, blue] = baseColor.constant ?? baseColor.factor;
  return (
    draw.opacity *
    (1 - finish.transmission * Math.min((red + green + blue) / 3, 1 - MIN_GLASS_OPACITY))
  );
}
