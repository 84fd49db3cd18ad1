// The metallic-roughness model of glTF 2.0: a Lambert base under a GGX lobe.

// Least-squares fits to the lobe's directional albedo with a Fresnel term of 1, and of Schlick's
// (1 - cos)^5. Rows are 1, t, t³ and t⁶ for t = 1 - N·V, and columns are powers of the roughness.
const mat4 ALBEDO_FIT = mat4(.969, -.006, .191, -.145, .52, .21, -2.591, .981, -1.465, -1.353, 5.617, -.563, .249, 1.446, -3.005, -.158);
const mat4 FRESNEL_FIT = mat4(.003, -.033, .235, .966, .024, -.296, 2.318, -5.039, -.077, .965, -6.559, 8.073, .052, -.65, 4.087, -4.005);

struct Lobe {
  vec3 normal;
  float roughness;
  // At normal incidence.
  vec3 reflectance;
  // Restores the energy of multiple scattering (Turquin, 2019).
  vec3 compensation;
  // The fraction of uniform light that it reflects toward the eye.
  vec3 albedo;
};

Lobe createLobe(vec3 normal, vec3 toEye, float roughness, vec3 reflectance) {
  // A one-sided back face has a negative N·V, which must not count as a grazing angle.
  float t = 1. - min(abs(dot(normal, toEye)), 1.);
  float cube = t * t * t;
  vec4 angleTerms = vec4(1, t, cube, cube * cube);
  vec4 roughnessTerms = vec4(1, roughness * vec3(1, roughness, roughness * roughness));
  float albedo = min(dot(angleTerms, ALBEDO_FIT * roughnessTerms), 1.);
  float fresnel = clamp(dot(angleTerms, FRESNEL_FIT * roughnessTerms), 0., albedo);
  vec3 compensation = 1. + reflectance * (1. / albedo - 1.);
  return Lobe(normal, roughness, reflectance, compensation, mix(vec3(fresnel), vec3(albedo), reflectance) * compensation);
}

// Returns π × BRDF × N·L, with height-correlated Smith masking (Heitz, 2014). A light's angular
// radius widens the lobe.
vec3 evaluateLobe(Lobe lobe, vec3 toEye, vec3 toLight, float lightRadius) {
  vec3 halfway = normalize(toEye + toLight);
  float nl = max(dot(lobe.normal, toLight), 0.);
  float nv = max(dot(lobe.normal, toEye), 1e-3);
  float nh = dot(lobe.normal, halfway);
  float alphaSquared = pow(lobe.roughness, 4.) + lightRadius * lightRadius * .25;
  float denominator = nh * nh * (alphaSquared - 1.) + 1.;
  float masking = .5 / (nl * sqrt(mix(nv * nv, 1., alphaSquared)) + nv * sqrt(mix(nl * nl, 1., alphaSquared)));
  vec3 fresnel = mix(lobe.reflectance, vec3(1), pow(max(1. - dot(toEye, halfway), 0.), 5.));
  return fresnel * lobe.compensation * (alphaSquared / (denominator * denominator) * masking * nl);
}

// A rough lobe peaks between the mirror direction and the normal (Lagarde and de Rousiers, 2014).
vec3 getDominantDirection(vec3 normal, vec3 toEye, float roughness) {
  float alpha = roughness * roughness;
  return normalize(mix(normal, reflect(-toEye, normal), (1. - alpha) * (sqrt(1. - alpha) + alpha)));
}

// Widens the lobe by the normal's variance over the pixel, against sparkle (Tokuyoshi, 2019).
float filterRoughness(float roughness, vec3 normal) {
  vec3 dx = dFdx(normal);
  vec3 dy = dFdy(normal);
  float alpha = roughness * roughness;
  return sqrt(sqrt(min(alpha * alpha + min(.08 * (dot(dx, dx) + dot(dy, dy)), .05) + 1e-7, 1.)));
}
