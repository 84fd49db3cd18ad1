#ifdef WIREFRAME
uniform float uThickness;
in vec3 vEdgeDistances;

// Returns a wire color that contrasts with `baseColor`, and the wire's coverage of the pixel.
vec4 computeWire(vec3 baseColor) {
  vec3 pixels = vEdgeDistances / max(fwidth(vEdgeDistances) * .85, 1e-6);
  float coverage = clamp(uThickness * .6 + .5 - min(pixels.x, min(pixels.y, pixels.z)), 0., 1.);
  return vec4(vec3(dot(baseColor, vec3(.3, .6, .1)) > .05 ? .06 : .8), coverage * .85);
}
#endif
