// Ambient occlusion of the ground: the fraction of sample points in the hemisphere above each ground
// point that lie above the model's underside. uShadowMap is the model's depth, seen from below.

#include "../chunks/disk-sampling.glsl"

uniform highp sampler2DShadow uShadowMap;
uniform mat4 uShadowViews[1];
// Scales the hemisphere horizontally.
uniform float uSpread;

in vec3 vRayOrigin;
out vec4 outColor;

const float SAMPLE_COUNT = 256.;

void main() {
  // Each texel of a 2 × 2 block takes different samples, which the ground's filter averages.
  float phase = dot(mod(floor(gl_FragCoord.xy), 2.), vec2(.25, .5));
  float occludedCount = 0.;
  for (float i = 0.; i < SAMPLE_COUNT; i++) {
    vec2 disk = sampleDisk(i, SAMPLE_COUNT, phase * 6.283185);
    float radius = .02 + fract(i * .7548777 + phase * .618) * .42;
    vec3 point = vRayOrigin + vec3(disk.x * uSpread, sqrt(1. - dot(disk, disk)), disk.y * uSpread) * radius;
    occludedCount += 1. - textureLod(uShadowMap, (uShadowViews[0] * vec4(point, 1)).xyz * .5 + .5, 0.);
  }
  outColor = vec4(occludedCount / SAMPLE_COUNT);
}
