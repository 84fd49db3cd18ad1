import { decodePath } from '../../io/paths.ts';
import { linearToSrgb, type Color } from '../../model/color.ts';
import { ParseWarnings, type ModelWarning } from '../../model/warnings.ts';
import { clamp } from '../../util/clamp.ts';
import { LineBuffer } from '../text/line-buffer.ts';
import { decodeKey, decodeText, Scanner } from '../text/scanner.ts';
import { parseMtlMap, type MtlMap } from './parse-mtl-map.ts';

export type MapType =
  | 'color'
  | 'ambient'
  | 'specular'
  | 'emissive'
  | 'mask'
  | 'bump'
  | 'normal'
  | 'roughness'
  | 'metallic'
  | 'shininess'
  | 'reflection';

/** The statements of one `newmtl` block. A field is absent if its statement is. */
export interface MtlMaterial {
  name: string;
  color?: Color;
  specular?: Color;
  emissive?: Color;
  ambient?: Color;
  transmission?: Color;
  shininess?: number;
  roughness?: number;
  metallic?: number;
  clearcoat?: number;
  clearcoatRoughness?: number;
  /** The `illum` model. */
  illumination?: number;
  opacity: number;
  /** Whether `d` has the `-halo` option. */
  hasHalo?: boolean;
  maps: Partial<Record<MapType, MtlMap>>;
}

export interface MtlLibrary {
  /** By `MaterialUse.key`, in the file's order. */
  materials: Map<string, MtlMaterial>;
  /** The comments before the first material, which name the exporter. */
  header: string;
  warnings: ModelWarning[];
}

const COLOR_KEYWORDS = new Map<
  string,
  'color' | 'specular' | 'emissive' | 'ambient' | 'transmission'
>([
  ['ka', 'ambient'],
  ['tf', 'transmission'],
  ['kd', 'color'],
  ['ks', 'specular'],
  ['ke', 'emissive'],
]);

const SCALAR_KEYWORDS = new Map<
  string,
  'shininess' | 'illumination' | 'roughness' | 'metallic' | 'clearcoat' | 'clearcoatRoughness'
>([
  ['ns', 'shininess'],
  ['illum', 'illumination'],
  ['pr', 'roughness'],
  ['pm', 'metallic'],
  ['pc', 'clearcoat'],
  ['pcr', 'clearcoatRoughness'],
]);

const MAP_KEYWORDS = new Map<string, MapType>([
  ['kd', 'color'],
  ['ka', 'ambient'],
  ['ks', 'specular'],
  ['ke', 'emissive'],
  ['d', 'mask'],
  ['bump', 'bump'],
  ['norm', 'normal'],
  ['normal', 'normal'],
  ['kn', 'normal'],
  ['pr', 'roughness'],
  ['pm', 'metallic'],
  ['ns', 'shininess'],
  ['refl', 'reflection'],
]);

const MAX_HEADER_LENGTH = 4096;
const MAX_EMISSION = 1000;

export const isBlenderHeader = (header: string): boolean => /blender/i.test(header);

/** Reads material statements, from an MTL file or from among an OBJ file's other statements. */
export class MtlReader {
  readonly materials = new Map<string, MtlMaterial>();
  header = '';
  readonly #scanner: Scanner;
  readonly #numbers = new Float64Array(3);
  #material?: MtlMaterial;
  #hasDissolve = false;

  constructor(scanner: Scanner) {
    this.#scanner = scanner;
  }

  addComment(comment: Uint8Array): void {
    if (!this.#material && this.header.length < MAX_HEADER_LENGTH)
      this.header += `${decodeText(comment.subarray(0, MAX_HEADER_LENGTH))}\n`;
  }

  /** Reads the arguments of a statement. Returns false, having read nothing, for another keyword. */
  readStatement(keyword: string): boolean {
    const scanner = this.#scanner;
    if (keyword === 'newmtl') {
      const name = scanner.readRest();
      this.#material = { name: decodeText(name), opacity: 1, maps: {} };
      this.materials.set(decodeKey(name), this.#material);
      this.#hasDissolve = false;
      return true;
    }
    const material = this.#material;
    if (!material) return false;
    const colorName = COLOR_KEYWORDS.get(keyword);
    const scalarName = SCALAR_KEYWORDS.get(keyword);
    const mapType =
      /^(map_|bump|norm|refl)/.test(keyword) && MAP_KEYWORDS.get(keyword.replace('map_', ''));
    if (colorName) {
      const values = this.#readNumbers();
      // Only Blender writes linear colors.
      const color = values.length ? parseColor(values, colorName === 'emissive') : undefined;
      if (color) material[colorName] = isBlenderHeader(this.header) ? linearToSrgb(color) : color;
    } else if (mapType) {
      const map = parseMtlMap(decodePath(scanner.readRest()), scanner.line);
      if (map) material.maps[mapType] = map;
    } else if (scalarName) {
      const [value] = this.#readNumbers();
      if (value !== undefined) material[scalarName] = value;
    } else if (keyword === 'd' || keyword === 'tr') {
      this.#readOpacity(material, keyword);
    } else {
      return false;
    }
    return true;
  }

  #readOpacity(material: MtlMaterial, keyword: string): void {
    if (keyword === 'd' && this.#scanner.skipOption('-halo')) material.hasHalo = true;
    const [value] = this.#readNumbers();
    if (value === undefined) return;
    if (material.hasHalo && keyword === 'd') material.opacity = clamp(value);
    // Some exporters write opacity 0 for opaque surfaces.
    else if (keyword === 'd' || !this.#hasDissolve)
      material.opacity = clamp(keyword === 'd' ? value : 1 - value) || 1;
    this.#hasDissolve ||= keyword === 'd';
  }

  /** Returns the statement's numbers, or none if any is not finite. */
  #readNumbers(): number[] {
    const values = [...this.#numbers.subarray(0, this.#scanner.readNumbers(this.#numbers, 0))];
    return values.every(Number.isFinite) ? values : [];
  }
}

export function parseMtl(fileName: string, bytes: Uint8Array): MtlLibrary {
  const warnings = new ParseWarnings(fileName);
  const scanner = new Scanner(warnings);
  const reader = new MtlReader(scanner);
  const lineBuffer = new LineBuffer(fileName, (block, end) => {
    scanner.setBlock(block, end);
    while (scanner.seekStatement()) {
      const keyword = scanner.readKeyword();
      if (keyword === '#') reader.addComment(scanner.readComment());
      else if (keyword && !reader.readStatement(keyword)) scanner.readRest();
    }
  });
  lineBuffer.push(bytes);
  lineBuffer.flush();
  return { materials: reader.materials, header: reader.header, warnings: warnings.toArray() };
}

function parseColor([red, green = red, blue = red]: number[], isUnbounded: boolean): Color {
  const values = [red, green, blue];
  if (isUnbounded) return values.map((value) => clamp(value, 0, MAX_EMISSION));
  const isByteRange = values.every(Number.isInteger) && Math.max(...values) > 2;
  return values.map((value) => clamp(isByteRange ? value / 255 : value));
}
