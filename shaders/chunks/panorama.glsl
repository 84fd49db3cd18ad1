// An equirectangular image whose top row is +y and whose center is +x.

uniform sampler2D uPanorama;

vec3 samplePanorama(vec3 direction, float level) {
  vec2 uv = vec2(atan(direction.z, direction.x + 1e-9) / 6.283185 + .5, acos(clamp(direction.y, -1., 1.)) / 3.141593);
  return textureLod(uPanorama, uv, level).rgb;
}
