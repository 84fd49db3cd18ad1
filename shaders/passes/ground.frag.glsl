#include "../chunks/camera.glsl"
#include "../chunks/color.glsl"
#include "../chunks/lighting.glsl"
#include "../chunks/shadow.glsl"

uniform float uGroundHeight;
// Alpha is 0 for a ground that shows only the shadow.
uniform vec4 uGroundColor;
// The shadow's filter radius, and the distance from the origin at which it has faded out.
uniform float uShadowSoftness, uShadowExtent;
uniform float uShadowIntensity;
uniform sampler2D uContactShadowMap;
// Half the width of the ground area that uContactShadowMap covers.
uniform float uContactShadowExtent;
// Above 1, it accounts for the occluders beyond the map's sampling radius.
uniform float uContactShadowExponent;
// The center and half size of the tile, in the NDC of the whole frame.
uniform vec4 uTileRect;

in vec3 vRayOrigin;
in vec3 vRayDirection;
in vec2 vViewportPosition;
out vec4 outColor;

void main() {
  vec3 up = vec3(0, 1, 0);
  vec3 point = vRayOrigin + vRayDirection * (uGroundHeight - vRayOrigin.y) / vRayDirection.y;
  float radius = length(point.xz);
  float fade = 1. - smoothstep(1., 4., radius);
  if (vRayDirection.y >= 0. || !(fade > 0.)) discard;

  mat4x3 terms = sumLights(point, up, getDirectionTo(uEye, point));
  vec3 irradiance = getDiffuseLight(terms, sampleShadow(point, up, uShadowSoftness, 32.));
#ifdef CONTACT_SHADOW
  float occlusion = 0.;
  for (int i = 0; i < 4; i++) {
    vec2 offset = (vec2(i & 1, i >> 1) - .5) / vec2(textureSize(uContactShadowMap, 0));
    occlusion += textureLod(uContactShadowMap, point.xz / uContactShadowExtent * .5 + .5 + offset, 0.).r / 4.;
  }
  irradiance *= pow(max(1. - occlusion, 1e-3), uContactShadowExponent);
#endif
  irradiance = mix(getDiffuseLight(terms, 1.), irradiance, uShadowIntensity);
  // The alpha of black that darkens a white page as much as the shadow darkens a white ground.
  float litFraction = (irradiance.g + 1e-4) / (getDiffuseLight(terms, 1.).g + 1e-4);
  float shadowAlpha = (1. - pow(clamp(litFraction, 0., 1.), .4545)) * (1. - smoothstep(.7, uShadowExtent, radius));
  // Fade out near the frame's border, where the shadow would otherwise be visibly clipped.
  vec2 border = smoothstep(0., .14, 1. - abs(uTileRect.xy + uTileRect.zw * vViewportPosition));
  shadowAlpha *= border.x * border.y;
  outColor = mix(vec4(0, 0, 0, shadowAlpha), encodeOutput(uGroundColor.rgb * irradiance * uExposure, fade * fade), uGroundColor.a);
  // The offset prevents z-fighting with faces that lie on the ground.
  gl_FragDepth = computeDepth(point + normalize(vRayDirection) * .01);
}
