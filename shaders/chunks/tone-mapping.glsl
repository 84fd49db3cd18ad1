// Khronos PBR Neutral (2024). Colors below 0.76 keep their values, less the 4% that gloss adds.
vec3 mapTones(vec3 color) {
#ifdef TONE_MAPPING
  float darkest = min(min(color.r, .08), min(color.g, color.b));
  color -= darkest - 6.25 * darkest * darkest;
  float peak = max(max(color.r, .76), max(color.g, color.b));
  float compressedPeak = 1. - .0576 / (peak - .52);
  return mix(vec3(compressedPeak), color * compressedPeak / peak, 1. / (.15 * (peak - compressedPeak) + 1.));
#else
  return color;
#endif
}
