// Adds one atlas to each pixel's sums. Their components are weighted for diffuse light, for
// specular light, and by the cosine alone.

#define TILTED_VIEWS

#include "../chunks/brdf.glsl"
#include "../chunks/depth-atlas.glsl"
#include "../chunks/disk-sampling.glsl"
#include "../chunks/geometry-buffer.glsl"

uniform sampler2D uGeometryBuffer;
uniform float uNormalOffset;

in vec3 vRayOrigin;
in vec3 vRayDirection;
in mat4 vLuminances;
layout(location = 0) out vec4 outVisible;
layout(location = 1) out vec4 outTotal;

void main() {
  vec4 texel = texelFetch(uGeometryBuffer, ivec2(gl_FragCoord.xy), 0);
  outVisible = outTotal = vec4(0);
  if (texel.w > 0.) {
    vec3 normal = decodeNormal(texel);
    vec3 point = vRayOrigin + vRayDirection * (dot(vRayOrigin, uViewAxis) - texel.z) + normal * uNormalOffset;
    float roughness = texel.w - 1.;
    vec3 reflection = getDominantDirection(normal, -normalize(vRayDirection), roughness);
    // The lobe is at least as wide as the spacing of the directions.
    float alphaSquared = pow(roughness, 4.) + .006;
    // Each pixel of a 3 × 3 block tilts the directions differently, which removes banding.
    vec2 tilt = sampleDisk(dot(mod(floor(gl_FragCoord.xy), 3.), vec2(1, 3)), 9., uAtlasDirections[0].y * 9.) * .16;
    for (int start = 0; start < 16; start += 4) {
      mat4x3 directions = getDirections(start);
      vec4 cosines = max(normal * directions, 0.);
      if (cosines == vec4(0)) continue;
      vec4 diffuse = cosines * vLuminances[start >> 2];
      vec4 lobe = alphaSquared / (alphaSquared + .5 - .5 * (reflection * directions));
      mat3x4 weights = mat3x4(diffuse, diffuse * lobe * lobe, cosines);
      outVisible.xyz += testViews(start, point, tilt) * weights;
      outTotal.xyz += vec4(1) * weights;
    }
  }
}
