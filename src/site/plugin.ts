import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'vite';
import { contentSecurityPolicy } from './policy.ts';
import { SERVICE_WORKER } from './protocol.ts';

/** Readies the build for a host that sets no headers. */
export function staticSite(): Plugin {
  return {
    name: 'static-site',
    apply: 'build',
    transformIndexHtml: () => [
      {
        tag: 'meta',
        attrs: { 'http-equiv': 'Content-Security-Policy', content: contentSecurityPolicy() },
      },
    ],
    writeBundle: ({ dir }) => writeServiceWorker(dir!),
  };
}

/** For the site as it lies in `folder`. */
export async function writeServiceWorker(folder: string): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => !['index.html', SERVICE_WORKER].includes(path))
    .map((path) => ({ path, url: path.replaceAll(sep, '/'), stats: statSync(join(folder, path)) }))
    .filter(({ url, stats }) => stats.isFile() && !/(^|\/)\./.test(url))
    // What `lite` needs is kept before the runtime and the dictionary.
    .sort((a, b) => a.stats.size - b.stats.size)
    .map(({ path, url }) => {
      const revision = createHash('sha256')
        .update(readFileSync(join(folder, path)))
        .digest('base64');
      return { url, revision, integrity: `sha256-${revision}` };
    });
  const page = readFileSync(join(folder, 'index.html'), 'utf8');
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    define: { BUILD: JSON.stringify({ page, files }), 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: folder,
      emptyOutDir: false,
      rolldownOptions: {
        input: fileURLToPath(new URL('service-worker.ts', import.meta.url)),
        output: { format: 'iife', entryFileNames: SERVICE_WORKER },
      },
    },
  });
}
