import { readFile } from 'node:fs/promises';
import { DICTIONARY } from '../../src/tokenize/dictionary-files.ts';

export async function dictionaryFile(name: string) {
  const path = `../../node_modules/${DICTIONARY.package}/${DICTIONARY.folder}/${name}`;
  return new Blob([await readFile(new URL(path, import.meta.url))]);
}
