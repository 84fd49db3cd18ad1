// Reads the maps that src/render/occlusion bakes.

uniform sampler2D uOcclusionVolume, uOcclusionScreen;
// The half size of the volume's box. Then its weight, which is 0 without a volume.
uniform vec4 uVolumeExtent;
// To the screen map's clip space, and that view's backward axis. Then its weight.
uniform mat4 uScreenProjection;
uniform vec4 uScreenAxis;
// The scene-space size of its texels.
uniform float uScreenTexelSize;
// 4 filters it, and 1 reads the nearest texel.
uniform int uScreenTapCount;
uniform float uOcclusionIntensity;

vec2 sampleOcclusionVolume(vec3 point, vec3 normal, vec3 reflection) {
  float size = float(textureSize(uOcclusionVolume, 0).x);
  // The offset keeps the voxels that lie inside the surface out of the filter.
  vec3 voxel = (point / uVolumeExtent.xyz * .5 + .5) * size + normal * dot(abs(normal), vec3(.9));
  voxel = clamp(voxel, .5, size - .5);
  // The z slices are stacked along y.
  float slice = floor(voxel.z - .5);
  vec2 uv = vec2(voxel.x, voxel.y / size + slice) / size;
  vec4 moments = mix(textureLod(uOcclusionVolume, uv, 0.), textureLod(uOcclusionVolume, uv + vec2(0, 1. / size), 0.), voxel.z - .5 - slice);
  // Linear spherical harmonics, convolved with a cosine lobe, relative to an open hemisphere.
  vec2 visibility = moments.w + 2. / 1.8 * ((moments.xyz - .5) * mat2x3(normal, reflection));
  return mix(vec2(1), clamp(visibility / vec2(1, .5 + .5 * max(dot(normal, reflection), 0.)), 0., 1.), uVolumeExtent.w);
}

// Returns the fractions that the model does not block: of the diffuse light, of the specular light,
// and of the hemisphere.
vec3 sampleVisibility(vec3 point, vec3 normal, vec3 reflection, float volumeWeight) {
  vec3 visibility = vec3(1);
  vec4 sum = vec4(0);
  float confidence = 0.;
  if (uScreenAxis.w > 0.) {
    // The point is reprojected, so the map stays valid while the camera moves.
    vec4 clip = uScreenProjection * vec4(point, 1);
    ivec2 size = textureSize(uOcclusionScreen, 0);
    vec2 position = (clip.xy / clip.w * .5 + .5) * vec2(size) - .5;
    float facing = dot(normal, uScreenAxis.xyz);
    float tolerance = .004 + uScreenTexelSize * 1.5 / max(abs(facing), .15);
    for (int i = 0; i < uScreenTapCount; i++) {
      ivec2 texel = ivec2(floor(position + (uScreenTapCount > 1 ? 0. : .5))) + ivec2(i & 1, i >> 1);
      vec4 value = texelFetch(uOcclusionScreen, clamp(texel, ivec2(0), size - 1), 0);
      vec2 weights = 1.001 - abs(position - vec2(texel));
      float match = clamp(2. - abs(value.w - dot(point, uScreenAxis.xyz)) / tolerance, 0., 1.);
      sum += vec4(value.xyz, 1) * match * weights.x * weights.y;
      confidence = max(confidence, match);
    }
    vec2 margin = clamp(11. - 10. * abs(clip.xy / clip.w), 0., 1.);
    confidence *= uScreenAxis.w * margin.x * margin.y * step(-.5, facing);
  }
  if (uVolumeExtent.w > 0. && confidence < 1.) visibility = mix(visibility, sampleOcclusionVolume(point, normal, reflection).xyx, volumeWeight);
#ifdef STUDIO
  // The volume weights all directions alike, but most light comes from the camera's side, which is open.
  visibility.xy *= 1.7 - .7 * visibility.xy;
#endif
  return mix(vec3(1), mix(visibility, sum.xyz / max(sum.w, 1e-9), confidence), uOcclusionIntensity);
}
