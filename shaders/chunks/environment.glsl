// The light from each direction: a panorama, the studio, or uniform light. Both functions return
// a mean radiance: sampleRadiance over a GGX lobe, and sampleIrradiance over a cosine lobe. The
// former is given the latter's result for the surface. Requires lighting.glsl.

#ifdef PANORAMA
#include "./panorama.glsl"

uniform vec3 uPanoramaScale;

// The inverse of getLevelRoughness in panorama-texture.ts.
vec3 sampleRadiance(vec3 direction, float roughness, vec3 irradiance) {
  return samplePanorama(direction, 5. * pow(roughness, 1. / 1.4)) * uPanoramaScale;
}

vec3 sampleIrradiance(vec3 normal) {
  return samplePanorama(normal, 5.) * uPanoramaScale;
}
#elif defined(STUDIO)
#include "./studio.glsl"
#else
#define sampleRadiance(direction, roughness, irradiance) uAmbientColor
#define sampleIrradiance(normal) uAmbientColor
#endif
