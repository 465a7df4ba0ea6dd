import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[sc]e|copying|notice)/i;
const BANNER = /\/\*![^]*?\*\//;

/** By each package's folder, one of its modules. The page's build and its workers' all add to it. */
const bundled = new Map<string, string>();

/**
 * Writes `licenses.txt`, with the notices of all that the site bundles. Vite's `build.license`
 * misses what only workers import, such as the runtime, so their builds take `notices('worker')`.
 */
export function notices(build: 'page' | 'worker'): Plugin {
  return {
    name: 'notices',
    generateBundle() {
      for (const id of this.getModuleIds()) {
        const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
        if (folder && existsSync(id)) bundled.set(folder, id);
      }
      if (build === 'worker') return;
      const own = `Shinra Studio\n\n${readFileSync('LICENSE', 'utf8').trim()}`;
      const dictionary = 'IPAdic: see dictionary/LICENSE.txt.';
      const parts = [own, dictionary, ...Array.from(bundled, noticeOf).sort()];
      const source = `${parts.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: 'licenses.txt', source });
    },
  };
}

function noticeOf([folder, module]: [string, string]): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, repository } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map(read);
  // Some packages ship their notice only at the head of their code.
  if (texts.length === 0) texts.push(...(BANNER.exec(readFileSync(module, 'utf8')) ?? []));
  return [`${name} ${version} (${license})\n${repository?.url ?? repository ?? ''}`, ...texts].join(
    '\n\n',
  );
}
