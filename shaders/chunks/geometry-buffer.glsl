// A texel has the octahedral encoding of the normal (Meyer et al., 2010), the depth toward the
// camera from the scene's origin, and 1 + the roughness. It is zero where there is no surface.

uniform vec3 uViewAxis;

vec2 foldOctahedron(vec2 position) {
  return (1. - abs(position.yx)) * (step(0., position) * 2. - 1.);
}

vec4 encodeGeometry(vec3 point, vec3 normal, float roughness) {
  normal /= dot(abs(normal), vec3(1));
  return vec4(normal.z < 0. ? foldOctahedron(normal.xy) : normal.xy, dot(point, uViewAxis), 1. + roughness);
}

vec3 decodeNormal(vec4 texel) {
  float z = 1. - abs(texel.x) - abs(texel.y);
  return normalize(vec3(z < 0. ? foldOctahedron(texel.xy) : texel.xy, z));
}
