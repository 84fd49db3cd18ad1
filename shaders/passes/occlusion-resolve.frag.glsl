// Writes the result of sampleVisibility in occlusion.glsl, and the depth. The filter averages the
// 3 × 3 pattern of occlusion-screen.frag.glsl, within one surface.

#include "../chunks/geometry-buffer.glsl"

uniform sampler2D uGeometryBuffer, uVisibleSums, uTotalSums;
uniform float uTexelSize;

out vec4 outColor;

const float BACKGROUND_DEPTH = -6e4;

void main() {
  vec4 center = texelFetch(uGeometryBuffer, ivec2(gl_FragCoord.xy), 0);
  outColor = vec4(1, 1, 1, BACKGROUND_DEPTH);
  if (center.w == 0.) return;
  vec3 normal = decodeNormal(center);
  float tolerance = .003 + uTexelSize * 2. / max(abs(dot(normal, uViewAxis)), .15);
  vec4 sum = vec4(0);
  for (int i = 0; i < 9; i++) {
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy) + ivec2(i % 3, i / 3) - 1, ivec2(0), textureSize(uGeometryBuffer, 0) - 1);
    vec4 geometry = texelFetch(uGeometryBuffer, texel, 0);
    float weight = sign(geometry.w) * step(abs(geometry.z - center.z), tolerance) * smoothstep(.85, .97, dot(normal, decodeNormal(geometry)));
    vec4 visibility = (texelFetch(uVisibleSums, texel, 0) + 1e-5) / (texelFetch(uTotalSums, texel, 0) + 1e-5);
    sum += vec4(visibility.xyz, 1) * weight;
  }
  outColor = vec4(sum.xyz / sum.w, center.z);
}
