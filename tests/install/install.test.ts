// Installs the package as a stranger would, into scratch folders. It needs npm's registry and git.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { bridge, bridgeCorpus, parseLines } from '../support/shinra-files.ts';
import { tinyBert, writeEncoder } from '../support/tiny-bert.ts';

vi.setConfig({ testTimeout: 900_000, hookTimeout: 300_000 });

const scratch = mkdtempSync(join(tmpdir(), 'shinra-install-'));
const [repository, work] = [join(scratch, 'repository'), join(scratch, 'work')];
const env = {
  // What `npm test` passes on would carry this checkout's settings into the installs.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:npm_|ONNXRUNTIME_|NODE_ENV)/.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules\/\.bin:/g, ''),
  SHINRA_CACHE: join(scratch, 'cache'),
};
const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

/** onnxruntime-node downloads through this proxy, which hangs up. */
let downloads = 0;
const proxy = createServer((socket) => {
  downloads++;
  socket.destroy();
});

beforeAll(async () => {
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  env.GLOBAL_AGENT_HTTP_PROXY = `http://127.0.0.1:${proxy.address().port}`;

  const listed = await run('.', 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const path of listed.split('\0').filter((path) => existsSync(path)))
    if (path !== 'node_modules') cpSync(path, join(repository, path));
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(repository, 'git', ...author, 'commit', '-qm', 'Test');

  const corpus = bridgeCorpus([1, 2, 3, 4, 5, 6, 7, 8], [9]);
  for (const [path, content] of Object.entries(corpus)) {
    mkdirSync(dirname(join(work, 'data', path)), { recursive: true });
    writeFileSync(join(work, 'data', path), content);
  }
  await writeEncoder(tinyBert({ text: Object.values(corpus).join('') }), join(work, 'bert'));
});

afterAll(() => {
  proxy.close();
  rmSync(scratch, { recursive: true });
});

async function pack() {
  await run(repository, 'npm', 'ci', '--prefer-offline');
  await run(repository, 'npm', 'run', 'build');
  const printed = await run(repository, 'npm', 'pack', '--pack-destination', scratch);
  return join(scratch, printed.trim().split('\n').at(-1));
}

const SOURCES = {
  'npm pack': pack,
  'a git URL': () => `git+${pathToFileURL(repository)}`,
};

/** Gives the installed command. */
async function install(spec, scope) {
  const folder = mkdtempSync(join(scratch, `${scope}-`));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'package.json'), '{}');
  const where = scope === 'global' ? ['--global', '--prefix', folder] : [];
  await run(folder, 'npm', 'install', '--prefer-offline', ...where, spec);
  return join(folder, scope === 'global' ? 'bin' : 'node_modules/.bin', 'shinra-studio');
}

async function served(command) {
  const server = spawn(command, ['serve', '--port', '0'], { cwd: work, env });
  onTestFinished(() => server.kill());
  let said = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (said += text));
  const [url] = await vi.waitUntil(() => /http:\S+\//.exec(said), { timeout: 60_000 });
  return async (path) => {
    const response = await fetch(new URL(path, url));
    expect(response.status, path).toBe(200);
    return response.text();
  };
}

test.for([
  ['npm pack', 'local'],
  ['a git URL', 'global'],
])('from %s, a %s install serves, trains and predicts', async ([source, scope]) => {
  const command = await install(await SOURCES[source](), scope);
  expect(downloads).toBe(0);

  const get = await served(command);
  expect(await get(/<script[^>]* src="([^"]+)"/.exec(await get(''))[1])).not.toBe('');
  expect(await get('licenses.txt')).toMatch(/^onnxruntime-web [^]*^react [^]*Meta Platforms/m);

  for (const encoder of ['lite', './bert']) {
    const train = ['train', 'data', '--encoder', encoder, '--depth', 'heads', '--out', 'model'];
    await run(work, command, ...train);
    await run(work, command, 'predict', 'data', '--model', 'model', '--out', 'Bridge.json');
    const records = parseLines(readFileSync(join(work, 'Bridge.json'), 'utf8'));
    expect(records.map(({ text_offset }) => text_offset.text)).toContain(bridge(9).year);
  }
});
