#include "../chunks/camera.glsl"
#include "../chunks/color.glsl"

// Center in xyz, and radius in w.
uniform vec4 uSphere;
uniform vec3 uMarkerColor;

in vec3 vRayOrigin;
in vec3 vRayDirection;
out vec4 outColor;

void main() {
  vec3 direction = normalize(vRayDirection);
  float closestT = dot(uSphere.xyz - vRayOrigin, direction);
  float centerDistance = distance(vRayOrigin + direction * closestT, uSphere.xyz);
  float pixelSize = length(dFdx(vRayOrigin) + dFdx(direction) * closestT);
  float coverage = clamp((uSphere.w - centerDistance) / pixelSize + .5, 0., 1.);
  if (coverage <= 0. || closestT < 0.) discard;

  float halfChord = sqrt(max(uSphere.w * uSphere.w - centerDistance * centerDistance, 0.));
  // Darken the rim, so that a white marker is visible on a white page.
  outColor = encodeOutput(uMarkerColor * mix(.3, 1., smoothstep(0., .75, halfChord / uSphere.w)), coverage);
  gl_FragDepth = computeDepth(vRayOrigin + direction * (closestT - halfChord));
}
