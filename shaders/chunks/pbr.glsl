// Physically based shading. Requires camera.glsl, color.glsl, lighting.glsl and shadow.glsl.

#include "./brdf.glsl"
#include "./environment.glsl"
#include "./tone-mapping.glsl"
#ifdef OCCLUSION
#include "./occlusion.glsl"
#endif

uniform float uMetallic, uRoughness;
uniform vec2 uClearcoat;
uniform vec3 uReflectionTint;
// The irradiance over π from the environment and the lights, averaged over all normals.
uniform vec3 uMeanIrradiance;
// The angular radius of the main light, and the strength of its shadow.
uniform vec2 uMainLight;

#ifdef STUDIO
// Pure white would fill its own creases with light, and lose its form.
const float MAX_BOUNCE_ALBEDO = .72;
#else
const float MAX_BOUNCE_ALBEDO = .97;
#endif

struct Surface {
  vec3 baseColor;
  float metallic;
  float roughness;
  // Of the dielectric, at normal incidence.
  vec3 reflectance;
  vec3 normal;
  // Without the bump map.
  vec3 vertexNormal;
  bool isNormalReversed;
  // From an occlusion map.
  float bakedVisibility;
  // Its weight and roughness.
  vec2 clearcoat;
  vec3 clearcoatNormal;
};

// Returns the diffuse and the specular radiance. `shadow` is the visible fraction of the main light.
mat2x3 shadeSurface(Surface surface, vec3 point, vec3 toEye, float shadow) {
  vec3 normal = surface.normal;
  Lobe lobe = createLobe(normal, toEye, filterRoughness(surface.roughness, normal), mix(surface.reflectance, surface.baseColor, surface.metallic));
  vec3 specularAlbedo = lobe.albedo * uReflectionTint;
  vec3 diffuseAlbedo = surface.baseColor * (1. - surface.metallic) * max(1. - specularAlbedo, 0.);
  vec3 reflection = getDominantDirection(normal, toEye, lobe.roughness);
#ifdef OCCLUSION
  bool isCurved = dot(fwidth(surface.vertexNormal), vec3(1)) > 1e-4;
  // At a curved silhouette, a solid's back faces win some samples, and their dark side would speckle it.
  float volumeWeight = surface.isNormalReversed && isCurved ? smoothstep(.3, .55, dot(surface.vertexNormal, toEye)) : 1.;
  vec3 visibility = sampleVisibility(point, surface.vertexNormal, reflection, volumeWeight);
#else
  vec3 visibility = vec3(1);
#endif
#ifdef OCCLUSION_MAP
  // It holds the same large shadows, so multiplying would count them twice.
  visibility.xy = min(visibility.xy, surface.bakedVisibility);
#endif
#if defined(STUDIO) && defined(SHADOW_VIEW_COUNT)
  visibility.x = min(visibility.x, 1. - .5 * (1. - shadow) * max(dot(normal, uLightPositions[0].xyz), 0.));
#endif

  vec3 irradiance = sampleIrradiance(normal);
  vec3 bounce = vec3(0);
#ifdef OCCLUSION
  // The occluders are taken to resemble this surface. The divisor sums their interreflections.
  vec3 albedo = min(diffuseAlbedo + specularAlbedo, MAX_BOUNCE_ALBEDO);
  float occluderVisibility = .08 + .62 * sqrt(visibility.x);
  bounce = albedo * mix(uMeanIrradiance, irradiance, .5) * occluderVisibility / (1. - albedo * (1. - occluderVisibility));
#endif

  vec3 diffuse = irradiance * visibility.x + bounce * (1. - visibility.z);
  vec3 specular = lobe.albedo * mix(bounce, sampleRadiance(reflection, lobe.roughness, irradiance), visibility.y);
#ifdef CLEARCOAT
  Lobe coat = createLobe(surface.clearcoatNormal, toEye, filterRoughness(surface.clearcoat.y, surface.clearcoatNormal), vec3(.04));
  vec3 coatSpecular = coat.albedo * mix(bounce, sampleRadiance(getDominantDirection(coat.normal, toEye, coat.roughness), coat.roughness, irradiance), visibility.y);
#endif
#ifndef STUDIO
  for (int i = 0; i < LIGHT_COUNT; i++) {
    vec3 toLight = getDirectionTo(uLightPositions[i], point);
    vec3 incident = getIncidentLight(uLightPositions[i], uLightRadiances[i], point) * (i == 0 ? mix(1., shadow, uMainLight.y) : 1.);
    diffuse += incident * max(dot(normal, toLight), 0.);
    specular += incident * evaluateLobe(lobe, toEye, toLight, uMainLight.x);
#ifdef CLEARCOAT
    coatSpecular += incident * evaluateLobe(coat, toEye, toLight, uMainLight.x);
#endif
  }
#endif
#ifdef CLEARCOAT
  vec3 transmittance = 1. - coat.albedo * surface.clearcoat.x;
  diffuse *= transmittance;
  specular = specular * transmittance + coatSpecular * surface.clearcoat.x;
#endif
  return mat2x3(diffuse * diffuseAlbedo, specular * uReflectionTint);
}

// Returns premultiplied sRGB. Where `opacity` lets the background through, reflections remain.
vec4 composeSurface(mat2x3 radiance, float opacity, float reflectionWeight) {
  vec4 color = encodeOutput(mapTones((radiance[0] + radiance[1]) * uExposure), opacity);
#ifdef BLENDED
  vec3 reflection = encodeOutput(mapTones(radiance[1] * uExposure), 1.).rgb;
  color += vec4(reflection, max(reflection.r, max(reflection.g, reflection.b))) * max(reflectionWeight - opacity, 0.);
#endif
  return color;
}
