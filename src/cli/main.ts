#!/usr/bin/env node
import { Command } from 'commander';
import { description, name, version } from '../../package.json';
import { messageOf } from '../corpus/problem.ts';
import { checkCommand } from './commands/check.ts';
import { convertCommand } from './commands/convert.ts';
import { exportCommand } from './commands/export.ts';
import { predictCommand } from './commands/predict.ts';
import { previewCommand } from './commands/preview.ts';
import { scoreCommand } from './commands/score.ts';
import { serveCommand } from './commands/serve.ts';
import { trainCommand } from './commands/train.ts';
import { clearProgress, warn } from './terminal.ts';

const program = new Command(name).description(description).version(version);
const commands = [
  serveCommand,
  previewCommand,
  trainCommand,
  predictCommand,
  scoreCommand,
  checkCommand,
  convertCommand,
  exportCommand,
];
for (const command of commands) program.addCommand(command);

// A file's name can be taken for an option, and is then quoted.
for (const command of [program, ...commands])
  command.configureOutput({ outputError: (text) => text.trimEnd().split('\n').forEach(warn) });

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code !== 'EPIPE') fail(error);
  process.exit();
});

await program.parseAsync().then(clearProgress, fail);

function fail(error: unknown): void {
  if (!process.exitCode) warn(`error: ${causeOf(error)}`);
  process.exitCode = 1;
}

function causeOf(error: unknown): string {
  const { code = '', path } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' && path) return `${path} does not exist.`;
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code))
    return `There is no room to write (${code}). Free some space, and run the command again.`;
  return messageOf(error).en;
}
