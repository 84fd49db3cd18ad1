// Converts the volume to bytes, which are faster to filter than half floats.

uniform sampler2D uMoments;

out vec4 outColor;

void main() {
  vec4 moments = texelFetch(uMoments, ivec2(gl_FragCoord.xy), 0);
  outColor = vec4(moments.xyz * 1.8 + .5, moments.w);
}
