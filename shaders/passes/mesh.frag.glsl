#include "../chunks/camera.glsl"
#include "../chunks/color.glsl"
#include "../chunks/lighting.glsl"
#include "../chunks/section.glsl"
#include "../chunks/shadow.glsl"
#include "../chunks/textures.glsl"
#include "../chunks/wireframe.glsl"
#ifdef SHADING_PBR
#include "../chunks/geometry-buffer.glsl"
#include "../chunks/pbr.glsl"
#else
#include "../chunks/studio-rig.glsl"
#endif

uniform vec3 uSpecularColor, uEmissiveColor;
// Alpha is the weight with which it replaces the base color of back faces.
uniform vec4 uBackColor;
uniform float uOpacity, uFacingOpacity, uTransmission, uOpacityWithoutTransmission;
// The opacity of reflections, which exceeds uOpacity on glass.
uniform float uReflectionOpacity;
// The coverage of a cutout that is drawn is from x to y. It becomes 1 if z is.
uniform vec3 uCoverageRange;
// Alpha is 0 if the color of a cutout's holes is unknown.
uniform vec4 uHoleColor;
uniform bool uHasBaseColorMap;
// In pixels.
uniform float uHatchPeriod;

in vec3 vPoint;
in vec3 vNormal;
in vec3 vBaseColor;
#ifdef VERTEX_ALPHA
in float vAlpha;
#endif
#ifdef SHADING_GOURAUD
in mat4x3 vFrontLight;
in mat4x3 vBackLight;
#endif
out vec4 outColor;

void main() {
  vec3 baseColor = vBaseColor;
  vec3 specular = uSpecularColor;
  vec3 emissive = uEmissiveColor;
  float coverage = 1.;
  vec3 toEye = getDirectionTo(uEye, vPoint);
  bool hasNormal = dot(vNormal, vNormal) > 0.;
  vec3 vertexNormal = hasNormal ? normalize(vNormal) : toEye;
  vec3 normal = vertexNormal;
  // A uniform rather than a define, so that the warm-up program also suits textured meshes.
  vec4 texel = vec4(1);
  if (uHasBaseColorMap) texel = texture(uBaseColorMap, transformUv(uBaseColorMapTransform));
#ifdef CUTOUT
  // Remove the color that mipmaps have mixed in from the holes.
  texel.rgb = clamp(mix(texel.rgb, uHoleColor.rgb, (1. - 1. / max(texel.a, .02)) * uHoleColor.a * getMinification()), 0., 1.);
#endif
  baseColor *= texel.rgb;
#ifdef SPECULAR_MAP
  specular *= texture(uSpecularMap, transformUv(uSpecularMapTransform)).rgb;
#endif
#ifdef EMISSIVE_MAP
  emissive *= texture(uEmissiveMap, transformUv(uEmissiveMapTransform)).rgb;
#endif
#ifdef OPACITY_MAP
  coverage = sampleCoverage();
#endif
#ifdef BUMP_MAP
  normal = perturbNormal(vPoint, normal);
#endif
#ifdef SHADING_STRIPES
  float phase = vPoint.y * 8.;
  baseColor *= mix(.12, 1., clamp((abs(fract(phase) - .5) - .25) / max(fwidth(phase), 1e-5) + .5, 0., 1.));
#endif
#ifdef HATCHING
  float hatchDistance = abs(fract((gl_FragCoord.x + gl_FragCoord.y) / uHatchPeriod) - .5);
  // The offset keeps the lines visible on black.
  baseColor = mix(baseColor * .4 + .05 * step(dot(baseColor, vec3(1)), .1), baseColor * .72 + .01, clamp((hatchDistance - .09) * uHatchPeriod * .7 + .5, 0., 1.));
#endif

  bool isNormalReversed = false;
#ifdef TWO_SIDED
  // A file's normals can disagree with its winding, so the geometry decides, unless it is unclear.
  vec3 faceNormal = cross(dFdx(vPoint), dFdy(vPoint));
  float facing = dot(vertexNormal, faceNormal);
  // Some Adreno drivers read gl_FrontFacing correctly only in main().
  isNormalReversed = facing * facing > .04 * dot(faceNormal, faceNormal) ? facing < 0. : !gl_FrontFacing;
  if (isNormalReversed) {
    normal = -normal;
    vertexNormal = -vertexNormal;
  }
  if (!gl_FrontFacing) baseColor = mix(baseColor, uBackColor.rgb, uBackColor.a);
#endif
#ifdef WIREFRAME
  vec4 wire = computeWire(baseColor);
#endif

#ifdef CUTOUT
  if (coverage < uCoverageRange.x || coverage >= uCoverageRange.y) discard;
  coverage = max(coverage, uCoverageRange.z);
#endif
  APPLY_SECTION(vPoint);
#ifdef VERTEX_ALPHA
  coverage *= vAlpha;
#endif
#ifdef HALO
  coverage *= mix(1., uFacingOpacity, abs(dot(vertexNormal, toEye)));
#endif
#ifdef POINTS
  if (length(gl_PointCoord - .5) > .55) discard;
#endif

#ifdef SHADING_PBR
  Surface surface = Surface(baseColor, uMetallic, uRoughness, specular, normal, vertexNormal, isNormalReversed, 1., uClearcoat, vertexNormal);
#ifdef OCCLUSION_MAP
  surface.bakedVisibility += dot(texture(uOcclusionMap, transformUv(uOcclusionMapTransform)) - 1., uOcclusionMapWeights);
#endif
#ifdef CLEARCOAT_MAP
  surface.clearcoat.x = dot(texture(uClearcoatMap, transformUv(uClearcoatMapTransform)), uClearcoatMapWeights);
#endif
#ifdef CLEARCOAT_ROUGHNESS_MAP
  surface.clearcoat.y = dot(texture(uClearcoatRoughnessMap, transformUv(uClearcoatRoughnessMapTransform)), uClearcoatRoughnessMapWeights);
#endif
#ifdef CLEARCOAT_NORMAL_MAP
  vec2 coatUv = transformUv(uClearcoatNormalMapTransform);
  surface.clearcoatNormal = applyTangentFrame((texture(uClearcoatNormalMap, coatUv).xyz * 2. - 1.) * vec3(uClearcoatNormalScale, uClearcoatNormalScale, 1), vPoint, vertexNormal, coatUv);
#endif
#ifdef ROUGHNESS_MAP
  surface.roughness = dot(texture(uRoughnessMap, transformUv(uRoughnessMapTransform)), uRoughnessMapWeights);
#endif
#ifdef METALLIC_MAP
  surface.metallic = dot(texture(uMetallicMap, transformUv(uMetallicMapTransform)), uMetallicMapWeights);
#endif
#endif

#ifdef GEOMETRY_BUFFER
  outColor = encodeGeometry(vPoint, vertexNormal, surface.roughness);
#elif defined(LINES) || defined(SHADING_UNLIT)
  outColor = encodeOutput(baseColor + emissive, coverage * uOpacity);
#elif defined(SHADING_NORMALS)
  outColor = vec4(normal * .5 + .5, 1) * coverage * uOpacity;
#elif defined(SHADING_PBR)
  mat2x3 radiance = shadeSurface(surface, vPoint, toEye, sampleShadow(vPoint, vertexNormal, uShadowRadius, 12.));
  radiance[0] += emissive;
  float opacity = uOpacity;
  float transmission = uTransmission;
#ifdef TRANSMISSION_MAP
  float glassWeight = texture(uTransmissionMap, transformUv(uTransmissionMapTransform)).r;
  opacity = mix(uOpacityWithoutTransmission, opacity, glassWeight);
  transmission *= glassWeight;
#endif
  outColor = composeSurface(radiance, coverage * opacity, coverage * uReflectionOpacity);
#ifdef BLENDED
  // Refraction darkens the silhouette of glass, which would otherwise vanish on a white page.
  outColor.a += (1. - outColor.a) * coverage * uReflectionOpacity * transmission * .5 * pow(max(1. - abs(dot(vertexNormal, toEye)), 0.), 2.);
#endif
#else
#ifdef SHADING_GOURAUD
  mat4x3 terms = isNormalReversed ? vBackLight : vFrontLight;
#else
  mat4x3 terms = sumLights(vPoint, normal, toEye);
#endif
  float visibility = sampleShadow(vPoint, vertexNormal, .004, 12.);
  vec3 radiance = emissive + baseColor * getDiffuseLight(terms, visibility);
#ifdef STUDIO
  // Scale specular by `0.97 - radiance` to prevent clipping.
  vec3 reflection = attenuateSpecular(specular) * getSpecularLight(terms, visibility) + computeSheen(normal, toEye, specular);
  radiance += max(.97 - radiance, 0.) * min(reflection, 1.);
#else
  radiance += specular * getSpecularLight(terms, visibility);
#endif
  outColor = encodeOutput(radiance * uExposure, coverage * uOpacity);
#endif

#if defined(POINTS) && !defined(SHADING_UNLIT) && !defined(SHADING_NORMALS)
  float depthCue = 1.;
#ifdef DEPTH_CUE
  depthCue = exp2(1.6 * dot(vPoint, normalize(uEye.xyz)));
#endif
  if (!hasNormal) outColor = encodeOutput((baseColor + emissive) * depthCue, coverage * uOpacity);
#endif
#ifdef WIREFRAME
  outColor = mix(outColor, vec4(wire.rgb, 1), wire.a);
#endif
}
