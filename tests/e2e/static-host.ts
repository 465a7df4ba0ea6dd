import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

const SUB_PATH = '/lab/shinra-studio/';

/** A host like GitHub Pages: a sub-path, ten minutes of caching, and no header of ours. */
export async function startHost() {
  const host = {
    folder: 'dist/app',
    /** Holds a request for as long as what it gives is pending. */
    delay: (path): unknown => void path,
    url: '',
    stop: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length - 1);
    await host.delay(request.url);
    response.setHeader('Cache-Control', 'max-age=600');
    sirv(host.folder, { dev: true })(request, response);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return host;
}
