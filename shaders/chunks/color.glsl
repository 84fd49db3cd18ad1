// The sRGB transfer functions of IEC 61966-2-1.

vec3 srgbToLinear(vec3 color) {
  return mix(color / 12.92, pow((color + .055) / 1.055, vec3(2.4)), step(.04045, color));
}

vec3 linearToSrgb(vec3 color) {
  return mix(color * 12.92, 1.055 * pow(color, vec3(1. / 2.4)) - .055, step(.0031308, color));
}

// The canvas stores premultiplied sRGB.
vec4 encodeOutput(vec3 radiance, float alpha) {
  return vec4(linearToSrgb(clamp(radiance, 0., 1.)), 1) * alpha;
}
