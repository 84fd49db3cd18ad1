#include "../chunks/camera.glsl"
#include "../chunks/lighting.glsl"
#include "../chunks/environment.glsl"
#include "../chunks/rays.glsl"

uniform vec3 uAtlasDirections[16];
uniform vec3 uMeanIrradiance;

// The relative luminance of the environment around each direction.
out mat4 vLuminances;

void main() {
  emitRay();
  for (int i = 0; i < 16; i++)
    vLuminances[i >> 2][i & 3] = .05 + dot(sampleRadiance(uAtlasDirections[i], .3, uMeanIrradiance), vec3(1)) / (dot(uMeanIrradiance, vec3(1)) + 1e-6);
}
