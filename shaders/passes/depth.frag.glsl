#include "../chunks/section.glsl"
#include "../chunks/textures.glsl"

in vec3 vPoint;

void main() {
#ifdef OPACITY_MAP
  float threshold = .5;
#ifdef CUTOUT
  // Dither partial coverage, which the shadow filter then averages. The noise is the R2 sequence.
  threshold = .01 + .98 * fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403)));
#endif
  if (sampleCoverage() < threshold) discard;
#endif
  APPLY_SECTION(vPoint);
}
