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

// A reader such as `head` has seen enough.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync();
  clearProgress();
} catch (error) {
  const { code, path } = error as NodeJS.ErrnoException;
  warn(`error: ${code === 'ENOENT' && path ? `${path} does not exist.` : messageOf(error).en}`);
  process.exitCode = 1;
}
