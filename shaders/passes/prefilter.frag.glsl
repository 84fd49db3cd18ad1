// Convolves a panorama with a GGX lobe, by filtered importance sampling (Křivánek and Colbert, 2008).

#include "../chunks/panorama.glsl"

uniform float uAlphaSquared, uSampleCount;

in vec2 vViewportPosition;
out vec4 outColor;

void main() {
  vec2 angles = (vViewportPosition + vec2(0, 1)) * vec2(3.141593, 1.570796);
  vec3 normal = vec3(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
  vec3 tangent = vec3(-sin(angles.x), 0, cos(angles.x));
  mat3 basis = mat3(tangent, cross(normal, tangent), normal);
  float texelAngle = 3.141593 / float(textureSize(uPanorama, 0).y);
  vec4 sum = vec4(0);
  for (float i = .5; i < uSampleCount; i++) {
    // The halfway vectors beyond 45° reflect below the horizon, and are skipped.
    float fraction = i / uSampleCount / (1. + uAlphaSquared);
    float cosSquared = (1. - fraction) / (1. + (uAlphaSquared - 1.) * fraction);
    float cosine = 2. * cosSquared - 1.;
    vec3 direction = vec3(vec2(cos(i * 2.399963), sin(i * 2.399963)) * sqrt(max(1. - cosine * cosine, 0.)), cosine);
    float denominator = cosSquared * (uAlphaSquared - 1.) + 1.;
    float solidAngle = 12.56637 * denominator * denominator / (uAlphaSquared * (1. + uAlphaSquared) * uSampleCount);
    sum += vec4(samplePanorama(basis * direction, log2(sqrt(solidAngle) / texelAngle)), 1) * cosine;
  }
  outColor = sum / sum.w;
}
