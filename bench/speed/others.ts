import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { realData } from '../../tests/support/real-data.ts';
import viteConfig from '../../vite.config.ts';
import { inChromium, measure } from '../built-app.ts';
import { ENCODERS } from '../harness.ts';
import { runPeer } from '../peers.ts';
import type { Contest, Timing } from './contest.ts';

const TRANSFORMERS_JS = 'bench/peers/transformers-js';

export function runReference(job: 'predict' | 'epoch', ...more: string[]): Timing {
  const tokens = realData('airport-tokenized', 'tohoku_bert', 'JP-5', 'Airport');
  const settings = ['--encoder', ENCODERS.mbert, '--threads', String(availableParallelism())];
  return runPeer('reference.py', job, tokens, ...settings, ...more);
}

export async function inPyTorch({ articles }: Contest, part: 'page' | 'article'): Promise<Timing> {
  return runReference('predict', ...(part === 'article' ? ['--articles', articles] : []));
}

export async function inOnnxRuntime(contest: Contest): Promise<Timing> {
  return runPeer('onnx_bert.py', 'predict', exported(contest), contest.articles);
}

export async function inTransformersJs(contest: Contest): Promise<Timing> {
  exported(contest);
  if (!existsSync(join(TRANSFORMERS_JS, 'node_modules'))) {
    execFileSync('npm', ['i', '--ignore-scripts', '--no-package-lock'], { cwd: TRANSFORMERS_JS });
  }
  const [code, models] = [TRANSFORMERS_JS, contest.folder].map((root) => sirv(root, { dev: true }));
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(viteConfig.server!.headers as object)));
    code(request, response, () => models(request, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const pages: [number, string][][] = Object.values(
    JSON.parse(readFileSync(contest.articles, 'utf8')),
  );
  const articles = JSON.stringify(pages.map((lines) => lines.map(([, text]) => text)));
  return inChromium(async (page) => {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    let timing!: Omit<Timing, 'peakMemoryBytes'>;
    const used = await measure(page, async () => {
      timing = await page.evaluate(`predict(${articles})`);
    });
    return { ...timing, peakMemoryBytes: 1e6 * used.tab };
  }).finally(() => server.close());
}

function exported({ folder }: Contest): string {
  const peer = join(folder, 'peer');
  if (!existsSync(join(peer, 'onnx/model_quantized.onnx'))) {
    console.error('Fused:', runPeer('onnx_bert.py', 'export', peer, '--encoder', ENCODERS.mbert));
  }
  return peer;
}
