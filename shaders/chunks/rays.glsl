// A full-viewport triangle strip that interpolates the rays at its four corners.

uniform vec3 uRayOrigins[4];
uniform vec3 uRayDirections[4];

out vec3 vRayOrigin;
out vec3 vRayDirection;
// From -1 to 1 across the viewport.
out vec2 vViewportPosition;

void emitRay() {
  vRayOrigin = uRayOrigins[gl_VertexID];
  vRayDirection = uRayDirections[gl_VertexID];
  vViewportPosition = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2. - 1.;
  gl_Position = vec4(vViewportPosition, 0, 1);
}
