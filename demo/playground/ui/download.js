/** The browser reads the URL after `click` returns, and no event says when it has finished. */
const REVOKE_DELAY_MS = 60_000;

export function downloadBlob(blob, fileName) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}
