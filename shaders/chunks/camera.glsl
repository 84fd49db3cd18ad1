uniform mat4 uViewProjection;
// Homogeneous, as light positions are: a point if w is 1, and a direction if w is 0.
uniform vec4 uEye;

vec3 getDirectionTo(vec4 target, vec3 point) {
  return normalize(target.xyz - point * target.w);
}

// Returns the window depth of a ray-cast point, clamped to lie inside the clip planes.
float computeDepth(vec3 point) {
  vec4 clip = uViewProjection * vec4(point, 1);
  return clamp(clip.z / clip.w * .5 + .5, 0., .999999);
}
