import { once } from 'node:events';
import { utimesSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtCli } from '../../support/built-cli.ts';

const { folder, write, start, run } = builtCli();
let server, port;

beforeAll(async () => {
  write({
    'dist/app/index.html': '<p>app 1</p>',
    'dist/app/assets/worker-1.js': 'work()',
    'dist/app/.env': 'secret',
    'dist/app/.git/config': 'secret',
    'dist/app-private/notes.txt': 'secret',
    'answers.json': 'secret',
  });
  server = start('serve --port 0');
  const [announced] = await once(server.stdout, 'data');
  port = Number(/http:\/\/127\.0\.0\.1:(\d+)/.exec(announced)[1]);
});
afterAll(() => void server.kill());

async function ask(path, options?) {
  const [response] = await once(
    request({ host: '127.0.0.1', port, path, ...options }).end(),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('the page and its workers come isolated, under a policy that lets nothing out', async () => {
  for (const path of ['/', '/?downloads-from=mirror', '/assets/worker-1.js']) {
    expect((await ask(path)).headers).toMatchObject({
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
      'content-security-policy': expect.stringMatching(
        /^default-src 'none';.* connect-src 'self';/,
      ),
    });
  }
  const { headers } = await ask('/assets/worker-1.js?downloads-from=hub');
  expect(headers['content-security-policy']).toContain(
    "connect-src 'self' https://huggingface.co https://*.huggingface.co https://*.hf.co;",
  );
});

test.each([
  '/../cli/main.js',
  '/../app-private/notes.txt',
  '/%2e%2e/%2e%2e/answers.json',
  '/assets/..%2f..%2f..%2fanswers.json',
  '/..\\..\\answers.json',
  '//../../answers.json',
  '/.env',
  '/%2eenv',
  '/.git/config',
  '/assets/',
  '/index.html%00',
  '/%',
])('%s is not served', async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, body: '' });
});

test('only its own names and reading are answered', async () => {
  const statusAs = async (host) => (await ask('/', { headers: { host } })).status;
  for (const host of [`localhost:${port}`, '127.0.0.1:8080'])
    expect(await statusAs(host)).toBe(200);
  for (const host of ['other.invalid', `localhost.other.invalid:${port}`, '127.0.0.1.invalid']) {
    expect(await statusAs(host)).toBe(403);
  }
  expect((await ask('/', { method: 'PUT' })).status).toBe(405);
  expect((await ask('/', { headers: { range: 'bytes=5-2' } })).body).toContain('<p>app');
});

test('a new release is served though its files have the same size and date', async () => {
  const release = (html) => {
    write({ 'dist/app/index.html': html });
    utimesSync(join(folder, 'dist/app/index.html'), 1000, 1000);
  };
  release('<p>app 1</p>');
  const { headers } = await ask('/');
  release('<p>app 2</p>');
  const known = {
    'if-none-match': headers.etag ?? '',
    'if-modified-since': headers['last-modified'],
  };
  expect(headers['cache-control']).toMatch(/^no-(store|cache)$/);
  expect((await ask('/', { headers: known })).body).toBe('<p>app 2</p>');
});

test('a port that is taken is refused', async () => {
  expect(await run(`serve --port ${port}`)).toMatchObject({
    code: 1,
    err: expect.stringContaining('in use'),
  });
});
