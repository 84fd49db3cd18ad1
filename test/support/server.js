// The browser-side client of file-server.js.
import { executeServerCommand } from '@web/test-runner-commands';

/** A second origin that serves /files/ and /dist/. */
export const otherOrigin = await executeServerCommand('other-origin');

/**
 * Uploads `files` to the test server under `url`. Each value is a response body or
 * `{ body, status, headers, ...faults }`; see file-server.js.
 */
export async function serveFiles(files, url = `/files/${crypto.randomUUID()}/`) {
  const entries = Object.entries(files).map(async ([name, file]) => {
    const { body = '', ...responseOptions } =
      Object.getPrototypeOf(file) === Object.prototype ? file : { body: file };
    return [name, { body: (await new Blob([await body]).bytes()).toBase64(), ...responseOptions }];
  });
  await fetch(url, {
    method: 'PUT',
    body: JSON.stringify(Object.fromEntries(await Promise.all(entries))),
  });
  const getRequests = async () => (await fetch(`${url}?requests`)).json();
  return {
    url,
    getRequests,
    getRequestedNames: async () => (await getRequests()).map(({ name }) => name),
    countRequests: async (name) =>
      (await getRequests()).filter((request) => request.name === name).length,
    resumeResponses: () => fetch(url, { method: 'POST' }),
  };
}

/** Returns a `serveFiles` entry that redirects to `location`. */
export const createRedirect = (location) => ({ status: 302, headers: { location } });
