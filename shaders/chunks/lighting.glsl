// The equation of docs/lighting.md: Phong (1975) or Blinn (1977). Requires camera.glsl.

uniform vec4 uLightPositions[LIGHT_COUNT];
// Linear color times intensity, then 1 / range.
uniform vec4 uLightRadiances[LIGHT_COUNT];
uniform vec3 uAmbientColor, uStudioRadiance;
uniform float uShininess, uExposure;

vec3 getIncidentLight(vec4 position, vec4 radiance, vec3 point) {
  float relativeDistance = min(distance(position.xyz, point) * radiance.w, 1.);
  float falloff = 1. - relativeDistance * relativeDistance;
  return radiance.rgb * falloff * falloff;
}

// Returns one light's diffuse and specular terms.
mat2x3 evaluateLight(vec4 position, vec4 radiance, vec3 point, vec3 normal, vec3 toEye) {
#ifdef STUDIO
  vec3 toLight = position.xyz;
  vec3 incident = radiance.rgb;
#else
  vec3 toLight = getDirectionTo(position, point);
  vec3 incident = getIncidentLight(position, radiance, point);
#endif
  float diffuse = max(dot(normal, toLight), 0.);
#ifdef SHADING_PHONG
  float cosine = dot(reflect(-toLight, normal), toEye);
#else
  float cosine = dot(normal, normalize(toLight + toEye));
#endif
  return mat2x3(incident * diffuse, incident * (sign(diffuse) * pow(max(cosine, 1e-9), uShininess)));
}

#define EVALUATE_LIGHT(i) evaluateLight(uLightPositions[i], uLightRadiances[i], point, normal, toEye)

// Columns: the main light's diffuse and specular terms, then the sums for the other lights. They
// are separate so that a per-fragment shadow can apply to per-vertex lighting.
mat4x3 sumLights(vec3 point, vec3 normal, vec3 toEye) {
  mat2x3 mainTerms = EVALUATE_LIGHT(0);
#ifdef STUDIO
  mat2x3 otherTerms = EVALUATE_LIGHT(1) + EVALUATE_LIGHT(2);
#else
  mat2x3 otherTerms = mat2x3(0);
  for (int i = 1; i < LIGHT_COUNT; i++) otherTerms += EVALUATE_LIGHT(i);
#endif
  return mat4x3(mainTerms[0], mainTerms[1], otherTerms[0], otherTerms[1]);
}

// `visibility` is the unshadowed fraction of the main light.
vec3 getDiffuseLight(mat4x3 terms, float visibility) {
  return uAmbientColor + terms[0] * visibility + terms[2];
}

vec3 getSpecularLight(mat4x3 terms, float visibility) {
  return terms[1] * visibility + terms[3];
}
