// After changing articles.txt, run `node sample/write.ts`.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { SAMPLE_FOLDER, sampleFiles } from './files.ts';

const files = sampleFiles();
rmSync(SAMPLE_FOLDER, { recursive: true, force: true });
for (const [path, content] of files) {
  const file = new URL(path, SAMPLE_FOLDER);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, content);
}
