in vec2 vUv;
#ifdef SECOND_UV_SET
in vec2 vUv1;
#endif
#ifdef TANGENTS
in vec4 vTangent;
#endif
uniform sampler2D uBaseColorMap, uSpecularMap, uEmissiveMap, uOpacityMap, uBumpMap, uRoughnessMap, uMetallicMap;
uniform sampler2D uOcclusionMap, uClearcoatMap, uClearcoatRoughnessMap, uClearcoatNormalMap, uTransmissionMap;
// An affine transform in the first two rows. The last element is the index of the UV set.
uniform mat3 uBaseColorMapTransform, uSpecularMapTransform, uEmissiveMapTransform, uOpacityMapTransform, uBumpMapTransform, uRoughnessMapTransform, uMetallicMapTransform;
uniform mat3 uOcclusionMapTransform, uClearcoatMapTransform, uClearcoatRoughnessMapTransform, uClearcoatNormalMapTransform, uTransmissionMapTransform;
// The dot product with a texel is the map's value.
uniform vec4 uOpacityMapWeights, uBumpMapWeights, uRoughnessMapWeights, uMetallicMapWeights;
uniform vec4 uOcclusionMapWeights, uClearcoatMapWeights, uClearcoatRoughnessMapWeights;
uniform float uBumpScale, uClearcoatNormalScale, uAlphaCutoff;

// Flips v, because images are uploaded top row first.
vec2 transformUv(mat3 transform) {
  vec2 uv = vUv;
#ifdef SECOND_UV_SET
  if (transform[2].z > 0.) uv = vUv1;
#endif
  uv = (transform * vec3(uv, 1)).xy;
  return vec2(uv.x, 1. - uv.y);
}

// Returns 0 where the opacity map is magnified, and 1 where it is minified.
float getMinification() {
  return smoothstep(1., 2., length(fwidth(transformUv(uOpacityMapTransform) * vec2(textureSize(uOpacityMap, 0)))));
}

float sampleCoverage() {
  float opacity = dot(texture(uOpacityMap, transformUv(uOpacityMapTransform)), uOpacityMapWeights);
#ifdef ALPHA_TEST
  opacity = clamp((opacity - uAlphaCutoff) / max(fwidth(opacity), 1e-4) + .5, 0., 1.);
#elif defined(CUTOUT)
  // A magnified edge is sharpened to one pixel. A minified texel is already the mean coverage.
  float edge = (opacity - .5) / max(fwidth(opacity), 1e-4) + .5;
  opacity = clamp(mix(clamp(edge, 0., 1.), opacity * 1.04, getMinification()), 0., 1.);
#endif
  return opacity;
}

// Converts `local` from tangent space. The frame is the file's, or from screen-space derivatives (Schüler, 2006).
vec3 applyTangentFrame(vec3 local, vec3 point, vec3 normal, vec2 uv) {
  vec3 dx = dFdx(point);
  vec3 dy = dFdy(point);
  mat2x3 cobasis = mat2x3(cross(dy, normal), cross(normal, dx)) * sign(dot(cross(dx, dy), normal));
  vec3 tangent = cobasis * vec2(dFdx(uv.x), dFdy(uv.x));
  vec3 bitangent = cobasis * -vec2(dFdx(uv.y), dFdy(uv.y));
#ifdef TANGENTS
  if (vTangent.w != 0.) {
    tangent = vTangent.xyz;
    bitangent = cross(normal, tangent) * vTangent.w;
  }
#endif
  if (length(tangent) * length(bitangent) == 0.) return normal;
  return normalize(normalize(tangent) * local.x + normalize(bitangent) * local.y + normal * max(local.z, .01));
}

vec3 perturbNormal(vec3 point, vec3 normal) {
  vec2 uv = transformUv(uBumpMapTransform);
#ifdef NORMAL_MAP
  vec3 local = texture(uBumpMap, uv).xyz * 2. - 1.;
#else
  // Central differences. The height range is 1% of the image's width.
  vec2 spacing = max(1. / vec2(textureSize(uBumpMap, 0)), fwidth(uv) * .5);
  vec2 du = vec2(spacing.x, 0);
  vec2 dv = vec2(0, spacing.y);
  vec2 difference = vec2(uBumpMapWeights * mat2x4(texture(uBumpMap, uv - du) - texture(uBumpMap, uv + du), texture(uBumpMap, uv + dv) - texture(uBumpMap, uv - dv)));
  vec3 local = vec3(difference / spacing * .005, 1);
#endif
  return applyTangentFrame(local * vec3(uBumpScale, uBumpScale, 1), point, normal, uv);
}
