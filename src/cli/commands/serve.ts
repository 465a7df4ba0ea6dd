import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import sirv from 'sirv';
import { wholeNumber } from '../options.ts';
import { print } from '../terminal.ts';

const LOOPBACK = '127.0.0.1';
/** The first two isolate the page, which WASM threads need. */
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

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
  const files = sirv(app, { etag: true, dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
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
