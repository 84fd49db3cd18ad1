// Adds one atlas to each voxel's first and zeroth moments of visibility.

#include "../chunks/depth-atlas.glsl"

uniform vec4 uVolumeExtent;
uniform float uVolumeSize, uSampleWeight;

out vec4 outColor;

void main() {
  vec3 voxel = vec3(gl_FragCoord.x, mod(gl_FragCoord.y, uVolumeSize), floor(gl_FragCoord.y / uVolumeSize) + .5);
  vec3 point = (voxel / uVolumeSize * 2. - 1.) * uVolumeExtent.xyz;
  vec4 sum = vec4(0);
  for (int start = 0; start < 16; start += 4) {
    vec4 visibility = testViews(start, point, vec2(0));
    sum += vec4(getDirections(start) * visibility, dot(visibility, vec4(1)));
  }
  outColor = sum * uSampleWeight;
}
