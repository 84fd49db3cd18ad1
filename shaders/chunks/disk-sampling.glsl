// Returns sample `index` of `count` on the unit disk, by Vogel's golden-angle spiral.
vec2 sampleDisk(float index, float count, float rotation) {
  float angle = index * 2.399963 + rotation;
  return vec2(cos(angle), sin(angle)) * sqrt((index + .5) / count);
}
