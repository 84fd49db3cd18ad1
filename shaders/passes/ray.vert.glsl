#include "../chunks/rays.glsl"

void main() {
  emitRay();
}
