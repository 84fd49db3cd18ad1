// The library passes on whatever type a file's JSON has.
import type { Color } from '../../../model/color.ts';
import { clamp } from '../../../util/clamp.ts';

export const toNumber = (value: unknown, fallback: number): number =>
  Number.isFinite(value) ? (value as number) : fallback;

export const toFraction = (value: unknown, fallback = 0): number =>
  clamp(toNumber(value, fallback));

export const toColor = (value: unknown, fallback: Color): Color =>
  fallback.map((channel, i) =>
    Math.max(toNumber((value as unknown[] | undefined)?.[i], channel), 0),
  );

export const toText = (name: unknown): string =>
  typeof name === 'string' ? name.toWellFormed() : '';
