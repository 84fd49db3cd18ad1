// The model's depth from 16 directions, in a 4 × 4 atlas.

uniform highp sampler2D uDepthAtlas;
uniform mat4 uAtlasViews[16];
uniform vec3 uAtlasDirections[16];

// Returns how far the outermost surface lies in front of `position`, in view widths.
float readOccluderDistance(int index, vec3 position) {
  vec2 uv = (clamp(position.xy, .004, .996) + vec2(index & 3, index >> 2)) * .25;
  return min(position.z, .9999) - textureLod(uDepthAtlas, uv, 0.).r;
}

// `tilt` is a small angle that is added to the view's direction.
float testView(int index, vec3 point, vec2 tilt) {
  vec3 position = (uAtlasViews[index] * vec4(point, 1)).xyz * .5 + .5;
  float centerDistance = readOccluderDistance(index, position);
#ifdef TILTED_VIEWS
  // Find an occluder nearby, and test where the tilted ray passes at its distance.
  float rayLength = centerDistance > 0. ? centerDistance : max(readOccluderDistance(index, position + vec3(tilt * .3, 0)), 0.);
  return step(readOccluderDistance(index, position + vec3(tilt * rayLength, 0)), rayLength * .35);
#else
  return step(centerDistance, 0.);
#endif
}

// Returns whether `point` is visible from each of the four directions from `start`.
vec4 testViews(int start, vec3 point, vec2 tilt) {
  return vec4(testView(start, point, tilt), testView(start + 1, point, -tilt), testView(start + 2, point, tilt.yx), testView(start + 3, point, -tilt.yx));
}

mat4x3 getDirections(int start) {
  return mat4x3(uAtlasDirections[start], uAtlasDirections[start + 1], uAtlasDirections[start + 2], uAtlasDirections[start + 3]);
}
