// A product photographer's studio: softboxes in a room with black flags, above a light floor. Each is blurred
// in closed form, so nothing is downloaded or prefiltered.

// Its rows are the studio's axes: right, up, and toward the camera.
uniform mat3 uStudioAxes;

// The columns are the key light, the fill, the overhead light, and a rim light that is mirrored in x.
const mat4x3 SOFTBOX_DIRECTIONS = mat4x3(-.43, .64, .637, .8, .16, .58, 0, .96, -.28, -.8, .2, -.57);
// The width axes are horizontal.
const mat4x3 SOFTBOX_WIDTH_AXES = mat4x3(.829, 0, .559, .587, 0, -.81, 1, 0, 0, -.58, 0, .814);
const mat4x3 SOFTBOX_HEIGHT_AXES = mat4x3(.358, .768, -.53, -.13, .987, -.094, 0, -.28, -.96, .163, .98, .116);
// These are sines of angles.
const vec4 SOFTBOX_HALF_WIDTHS = vec4(.33, .15, .5, .07);
const vec4 SOFTBOX_HALF_HEIGHTS = vec4(.36, .46, .2, .42);
const vec4 SOFTBOX_RADIANCES = vec4(3.9, 1.5, 3.8, 3);

// `blur` is 0 for a mirror, and 1 for a rough lobe.
vec3 computeRoomLight(vec3 direction, float blur) {
  // Above the floor, the ceiling, the wall behind the camera, and the floor's gradient.
  vec4 weights = smoothstep(vec4(-.16, 0, .35, -1.2) - blur * vec4(1.3, .5, .75, 0), vec4(-.08, .8, 1, .3) + blur * vec4(1.5, .6, .2, 0), direction.yyzy);
  // Black flags at the sides give metal its contrast, and draw a horizon on gloss.
  float flagWeight = weights.x * (1. - weights.y) * (1. - weights.z) * (.92 - blur * .74);
  float walls = weights.z * (.62 - .2 * blur) + weights.y * .14;
  float floorLight = .15 * weights.w * (1. + direction.z) + .04;
  return uAmbientColor * (1. - flagWeight) + uStudioRadiance * mix(floorLight, walls, weights.x);
}

// Returns a box of `halfSize`, convolved with a kernel of `radius`.
vec4 blurBox(vec4 position, vec4 halfSize, float radius) {
  return smoothstep(-radius, radius, position + halfSize) - smoothstep(-radius, radius, position - halfSize);
}

vec4 projectOnSoftboxes(vec3 direction, mat4x3 axes) {
  return vec4((direction * axes).xyz, dot(vec3(-abs(direction.x), direction.yz), axes[3]));
}

vec3 sampleIrradiance(vec3 normal) {
  vec3 direction = normal * uStudioAxes;
  vec4 cosines = projectOnSoftboxes(direction, SOFTBOX_DIRECTIONS);
  // The cosines are clamped smoothly, as an area light sets gradually.
  vec4 offset = clamp(cosines + .35, 0., .7);
  vec4 weights = max(cosines, offset * offset * .7143);
  // A softbox's solid angle over π is 4 / π times its half width and half height.
  float softboxes = dot(weights, SOFTBOX_RADIANCES * SOFTBOX_HALF_WIDTHS * SOFTBOX_HALF_HEIGHTS * 1.273);
  float room = .145 + .01 * direction.y + direction.z * (.12 + .07 * direction.z);
  return uAmbientColor + uStudioRadiance * (softboxes + room);
}

vec3 sampleRadiance(vec3 sceneDirection, float roughness, vec3 irradiance) {
  // The long tails of GGX approach the cosine lobe.
  float tailWeight = roughness * (.3 + roughness);
  if (tailWeight >= 1.) return irradiance;
  vec3 direction = sceneDirection * uStudioAxes;
  float alpha = roughness * roughness;
  float radius = .025 + 2.6 * min(alpha, .3);
  vec4 rows = projectOnSoftboxes(direction, SOFTBOX_HEIGHT_AXES);
  vec4 coverage = blurBox(projectOnSoftboxes(direction, SOFTBOX_WIDTH_AXES), SOFTBOX_HALF_WIDTHS, radius) * blurBox(rows, SOFTBOX_HALF_HEIGHTS, radius) * clamp(projectOnSoftboxes(direction, SOFTBOX_DIRECTIONS) * 1.3, 0., 1.);
  // A gradient along each softbox shows the curvature within its reflection.
  vec3 radiance = computeRoomLight(direction, min(alpha * 2., 1.)) + uStudioRadiance * dot(coverage * (1. + rows), SOFTBOX_RADIANCES);
  return mix(radiance, irradiance, tailWeight);
}
