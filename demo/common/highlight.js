const TOKEN_PATTERN =
  /(?<tag><\/?[\w-]+|::part\([^)]*\))|(?<string>"[^"]*")|(?<comment>\/\*.*?\*\/)|[^][^<:"/]*/gs;

/** Tokenizes `markup` into strings and spans whose class is the token type. */
export const highlightMarkup = (markup) =>
  [...markup.matchAll(TOKEN_PATTERN)].map(({ 0: textContent, groups }) => {
    const className = Object.keys(groups).find((name) => groups[name]);
    return className
      ? Object.assign(document.createElement('span'), { className, textContent })
      : textContent;
  });
