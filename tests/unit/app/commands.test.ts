import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { predictCommand, trainCommand } from '../../../src/app/jobs/commands.ts';

const wordsOf = (command) =>
  execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

test('a command says only what departs from the defaults', () => {
  expect(
    trainCommand('City', { encoder: 'a/b', depth: 4, method: 'crf', aim: 'micro', seed: 0 }),
  ).toBe(
    'shinra-studio train path/to/data --category City --encoder a/b --depth 4 --out City.shinra-model',
  );
});

test('names reach the command as single words, whatever they hold', () => {
  const name = `it's $(echo 空港) "a" \\ *`;
  const words = wordsOf(
    trainCommand(name, { encoder: { name, files: new Map() }, depth: 'heads' }),
  );
  expect(words.slice(3, 7)).toEqual(['--category', name, '--encoder', `path/to/${name}`]);
  expect(wordsOf(predictCommand('../a\u001b\n')).slice(4)).toEqual([
    ...['../a??', '--model', '___a__.shinra-model', '--out', '___a__.json'],
  ]);
});
