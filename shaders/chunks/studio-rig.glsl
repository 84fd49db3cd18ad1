// The three-light rig's departures from the lighting equation. Requires lighting.glsl.

// Returns a faint sheen that shows the shape of matte black, plus an environment reflection on gloss.
vec3 computeSheen(vec3 normal, vec3 toEye, vec3 specular) {
  float fresnel = 1. - abs(dot(normal, toEye));
  fresnel *= fresnel;
  fresnel *= fresnel;
  float keyCosine = max(dot(normal, uLightPositions[0].xyz), 0.);
  float gloss = smoothstep(20., 200., uShininess);
  float elevation = reflect(-toEye, normal).y;
  float environment = smoothstep(-.3 + .28 * gloss, .4 - .32 * gloss, elevation) * (1. - .55 * abs(elevation - .15));
  return uStudioRadiance * (.004 + .02 * keyCosine * keyCosine + .05 * fresnel + specular * gloss * environment * (.035 + .55 * fresnel));
}

// Files often pair a high specular color with a low exponent, which would overexpose a whole side.
vec3 attenuateSpecular(vec3 specular) {
  return specular * min(.1 + uShininess / 120., 1.2);
}
