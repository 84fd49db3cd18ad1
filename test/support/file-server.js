import { json } from 'node:stream/consumers';

/** Decodes a path segment, or returns it unchanged if its percent escapes are not UTF-8. */
function decodeSegment(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/**
 * Returns a request handler for in-memory directories, with fault injection.
 *
 * - PUT /ID/ stores `{ name: { body, status, headers, ...faults } }`.
 *   `body` is base64. The response pauses at each byte offset in `pauseOffset` (a number or an
 *   array), and the socket is destroyed after `disconnectOffset` bytes. `isStalled` pauses before
 *   the headers. The nth request for a name applies the options in `initialResponses[n]`, if any.
 * - POST /ID/ resumes the paused responses.
 * - GET /ID/?requests returns the request log.
 */
export function createFileHandler() {
  const directories = new Map();
  return async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://host');
    const [, id, ...segments] = pathname.split('/').map(decodeSegment);
    const name = segments.join('/');
    if (request.method === 'PUT') {
      directories.set(id, {
        files: await json(request),
        requests: [],
        resumeSignal: Promise.withResolvers(),
      });
      return response.end();
    }
    const directory = directories.get(id);
    if (request.method === 'POST') return response.end(directory.resumeSignal.resolve());
    if (search === '?requests') return response.end(JSON.stringify(directory.requests));

    const file = directory?.files[name] ?? { status: 404 };
    const requestIndex =
      file.initialResponses && directory.requests.filter((entry) => entry.name === name).length;
    const logEntry = { name, search, cookie: request.headers.cookie, isClosed: false };
    directory?.requests.push(logEntry);
    response.on('close', () => (logEntry.isClosed = true));
    const {
      body = '',
      status = 200,
      headers,
      pauseOffset,
      disconnectOffset,
      isStalled,
    } = { ...file, ...file.initialResponses?.[requestIndex] };
    if (isStalled) await directory.resumeSignal.promise;
    const bytes = Buffer.from(body, 'base64');
    response.writeHead(status, {
      'access-control-allow-origin': request.headers.origin ?? '*',
      'access-control-allow-credentials': 'true',
      'cache-control': 'no-store',
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
      'content-length': bytes.length,
      ...headers,
    });
    if (disconnectOffset)
      return response.write(bytes.subarray(0, disconnectOffset), () => response.destroy());
    const pauseOffsets = [pauseOffset ?? []].flat();
    let sentByteCount = 0;
    for (const offset of pauseOffsets) {
      response.write(bytes.subarray(sentByteCount, (sentByteCount = offset)));
      await directory.resumeSignal.promise;
      if (pauseOffsets.length > 1) directory.resumeSignal = Promise.withResolvers();
    }
    return response.end(bytes.subarray(sentByteCount));
  };
}
