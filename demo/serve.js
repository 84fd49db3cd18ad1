import { once } from 'node:events';
import { createServer } from 'node:http';
import serveStatic from 'serve-static';

/**
 * Starts an HTTP server on 127.0.0.1.
 *
 * @param routes Maps each path prefix to a directory or a request handler. The first match wins.
 * @param port The TCP port; 0 selects an ephemeral port.
 */
export async function startServer(routes, port = 0) {
  const handlers = Object.entries(routes).map(([prefix, route]) => [
    prefix,
    typeof route === 'string' ? serveStatic(route, { dotfiles: 'allow' }) : route,
  ]);
  const server = createServer((request, response) => {
    const [prefix, handleRequest] =
      handlers.find(([routePrefix]) => request.url.startsWith(routePrefix)) ?? [];
    const sendNotFound = () => response.writeHead(404).end('Not found');
    if (!handleRequest) return sendNotFound();
    request.originalUrl = request.url;
    request.url = request.url.slice(prefix.length - 1);
    return handleRequest(request, response, sendNotFound);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Returns a request handler that responds to every request with `html` and `headers`. */
export const createPageHandler = (html, headers) => (_, response) =>
  response
    .writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers })
    .end(`<!doctype html>${html}`);

if (import.meta.main) {
  const { url } = await startServer({ '/': 'site' }, Number(process.env.PORT ?? 8000));
  console.log(`The demo is at ${url}`);
}
