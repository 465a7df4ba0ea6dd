import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import sirv from 'sirv';
import { headersFor } from '../../site/policy.ts';
import { wholeNumber } from '../options.ts';
import { print } from '../terminal.ts';

const LOOPBACK = '127.0.0.1';
/** On any port, so that a tunnel works. Another name is a site that has pointed itself here. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;
/** No file of the app's has a name that starts with a dot or needs an escape. */
const OWN_PATH = /^(?:\/[\w-][\w.-]*)*\/?(?:\?|$)/;

export const serveCommand = new Command('serve')
  .description('serve the app on this machine only')
  .option('--port <n>', 'the port; 0 takes a free one', wholeNumber(65535), 5173)
  .action(serve);

async function serve({ port }: { port: number }): Promise<void> {
  // This file is bundled into dist/cli, beside dist/app.
  const app = join(fileURLToPath(import.meta.url), '../../app');
  if (!existsSync(join(app, 'index.html')))
    throw new Error('The app is not built. Run npm run build.');

  // With `dev`, each file is looked for when it is asked for, so a rebuild cannot crash the server.
  // Its ETags are sizes and dates, which two releases can share. Assets are named by their content.
  const files = sirv(app, {
    dev: true,
    setHeaders(response, path) {
      if (path.startsWith('/assets/'))
        response.setHeader('Cache-Control', 'max-age=31536000, immutable');
    },
  });
  const server = createServer((request, response) => {
    const { url = '', method, headers } = request;
    if (!OWN_HOST.test(headers.host ?? '')) return void response.writeHead(403).end();
    if (method !== 'GET' && method !== 'HEAD') return void response.writeHead(405).end();
    if (!OWN_PATH.test(url)) return void response.writeHead(404).end();
    // The app asks for no range, and a reversed one would crash the server.
    delete headers.range;
    response.setHeaders(new Headers(headersFor(new URL(url, `http://${LOOPBACK}`))));
    files(request, response);
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
    // Taking the next port would look like data loss: the browser stores work by port.
    throw new Error(`Port ${port} is in use. Stop what uses it, or choose another with --port.`, {
      cause,
    });
  }
  print(`Shinra Studio is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}
