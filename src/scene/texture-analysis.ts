import type { Color } from '../model/color.ts';

/** How to interpret an image in each texture slot, where the file does not say. */
export interface TextureAnalysis {
  /** Whether the alpha channel carries information. */
  hasAlpha: boolean;
  /** For red, green, blue and alpha: the fraction of texels that are neither near 0 nor near 1. */
  intermediateFractions: number[];
  /** Present if the transparent texels have one color, so they are holes and not a paint mask. */
  holeColor?: Color;
  /** Whether it is predominantly blue, and so a normal map rather than a height map. */
  isNormalMap: boolean;
}

/** @param texels A sample of the image, as RGBA bytes. */
export function analyzeTexels(texels: Uint8Array): TextureAnalysis {
  const texelCount = texels.length / 4;
  const transparentHistogram = new Map<number, number>();
  const intermediateCounts = [0, 0, 0, 0];
  let transparentCount = 0;
  let peakCount = 0;
  let peakOffset = 0;
  let blueExcess = 0;
  let hasAlpha = false;
  for (let offset = 0; offset < texels.length; offset += 4) {
    const red = texels[offset];
    const green = texels[offset + 1];
    const blue = texels[offset + 2];
    const alpha = texels[offset + 3];
    hasAlpha ||= alpha < 250;
    blueExcess += blue - (red + green) / 2;
    for (let channel = 0; channel < 4; channel++) {
      if (texels[offset + channel] > 24 && texels[offset + channel] < 232)
        intermediateCounts[channel]++;
    }
    if (alpha > 4) continue;
    const bin = ((red >> 3) << 10) | ((green >> 3) << 5) | (blue >> 3);
    const binCount = (transparentHistogram.get(bin) ?? 0) + 1;
    transparentHistogram.set(bin, binCount);
    if (binCount > peakCount) [peakCount, peakOffset] = [binCount, offset];
    transparentCount++;
  }
  // An alpha channel that is zero everywhere is an export artifact.
  hasAlpha &&= transparentCount < texelCount;
  const hasHoles = hasAlpha && peakCount > transparentCount * 0.9;
  return {
    hasAlpha,
    intermediateFractions: intermediateCounts.map((count) => count / texelCount),
    holeColor: hasHoles ? [0, 1, 2].map((i) => texels[peakOffset + i] / 255) : undefined,
    isNormalMap: blueExcess / texelCount > 32,
  };
}
