// Percentage-closer filtering of the main light's shadow map. Requires lighting.glsl.

#ifdef SHADOW_VIEW_COUNT
#include "./disk-sampling.glsl"

uniform highp sampler2DShadow uShadowMap;
uniform mat4 uShadowViews[SHADOW_VIEW_COUNT];
uniform float uShadowViewWidth;
// The filter radius on the model, under `pbr`.
uniform float uShadowRadius;

// Returns the unshadowed fraction of the main light. `radius` is a fraction of the view's width.
float sampleShadow(vec3 point, vec3 normal, float radius, float sampleCount) {
  vec3 toLight = getDirectionTo(uLightPositions[0], point);
  int view = 0;
#if SHADOW_VIEW_COUNT > 1
  // The six views of a cube map, in a 3 × 3 atlas.
  vec3 magnitude = abs(toLight);
  int axis = magnitude.x > max(magnitude.y, magnitude.z) ? 0 : magnitude.y > magnitude.z ? 1 : 2;
  view = axis * 2 + int(toLight[axis] < 0.);
#endif
  // A normal offset larger than the filter radius prevents shadow acne.
  float bias = min(radius, .004) * uShadowViewWidth * (uShadowViews[view] * vec4(point, 1)).w;
  vec4 clip = uShadowViews[view] * vec4(point + (normal * 1.6 + toLight) * bias, 1);
  vec3 coordinate = clip.xyz / clip.w * .5 + .5;
  if (clip.w <= 0. || coordinate.xy != clamp(coordinate.xy, 0., 1.)) return 1.;

  // Interleaved gradient noise (Jimenez, 2014).
  float rotation = 6.2832 * fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(.06711, .005837))));
  float sum = 0.;
  for (float i = 0.; i < sampleCount; i++) {
    vec2 uv = coordinate.xy + sampleDisk(i, sampleCount, rotation) * radius;
#if SHADOW_VIEW_COUNT > 1
    uv = (uv + vec2(view % 3, view / 3)) / 3.;
#endif
    sum += textureLod(uShadowMap, vec3(uv, min(coordinate.z, .99999)), 0.);
  }
  return sum / sampleCount;
}
#else
#define sampleShadow(point, normal, radius, sampleCount) 1.
#endif
