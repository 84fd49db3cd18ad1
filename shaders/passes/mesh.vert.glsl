#include "../chunks/camera.glsl"
#include "../chunks/color.glsl"

// The locations are those of ATTRIBUTE_LOCATIONS in gpu-mesh.ts.
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aColor;

uniform mat4 uModelMatrix;
uniform mat3 uNormalMatrix;
uniform vec3 uBaseColor, uVertexColorFactor;
uniform float uVertexColorWeight;
// The width of lines and points, in pixels.
uniform float uThickness;
// The size of a pixel in clip space.
uniform vec2 uPixelSize;

out vec3 vPoint;
out vec3 vNormal;
out vec3 vBaseColor;
out vec2 vUv;
#ifdef VERTEX_ALPHA
out float vAlpha;
#endif
#ifdef SECOND_UV_SET
layout(location = 5) in vec2 aUv1;
out vec2 vUv1;
#endif
#ifdef TANGENTS
layout(location = 6) in vec4 aTangent;
out vec4 vTangent;
#endif
#ifdef SHADING_GOURAUD
#include "../chunks/lighting.glsl"
out mat4x3 vFrontLight;
out mat4x3 vBackLight;
#endif
#ifdef WIREFRAME
layout(location = 4) in float aEdgeFlags;
// Barycentric coordinates, offset so that only those of polygon edges reach 0.
out vec3 vEdgeDistances;
#endif

void main() {
  vPoint = (uModelMatrix * vec4(aPosition, 1)).xyz;
  vNormal = uNormalMatrix * aNormal;
  gl_Position = uViewProjection * vec4(vPoint, 1);
  // A uniform rather than a define, so that the warm-up program also suits meshes with colors.
  vBaseColor = uBaseColor;
  if (uVertexColorWeight > 0.) vBaseColor = mix(uBaseColor, srgbToLinear(aColor.rgb) * uVertexColorFactor, sign(aColor.a) * uVertexColorWeight);
#ifdef VERTEX_ALPHA
  vAlpha = aColor.a > 0. ? (aColor.a * 255. - 1.) / 254. : 1.;
#endif
  vUv = aUv;
#ifdef SECOND_UV_SET
  vUv1 = aUv1;
#endif
#ifdef TANGENTS
  vTangent = vec4(mat3(uModelMatrix) * aTangent.xyz, aTangent.w * sign(determinant(uNormalMatrix)));
#endif
#ifdef WIREFRAME
  int flags = int(aEdgeFlags);
  vEdgeDistances = vec3(~flags & ivec3(2, 4, 1)) * 1e3;
  vEdgeDistances[flags >> 3] += 1.;
#endif
#ifdef SHADING_GOURAUD
  vec3 toEye = getDirectionTo(uEye, vPoint);
  vFrontLight = sumLights(vPoint, normalize(vNormal), toEye);
  vBackLight = sumLights(vPoint, -normalize(vNormal), toEye);
#endif
#ifdef POINTS
  gl_PointSize = uThickness;
#endif
#ifdef LINES
  // GL lines are one pixel wide. Even instances are offset in x, and odd instances in y.
  float offset = float(gl_InstanceID / 2) - (uThickness - 1.) / 2.;
  gl_Position.xy += uPixelSize * offset * gl_Position.w * (gl_InstanceID % 2 == 0 ? vec2(1, 0) : vec2(0, 1));
#endif
}
