export const formatCount = (count) => count.toLocaleString('en');

export const formatByteCount = (byteCount) =>
  byteCount < 999_000 ? `${Math.ceil(byteCount / 1e3)} kB` : `${(byteCount / 1e6).toFixed(1)} MB`;
