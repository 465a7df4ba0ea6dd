import { InvalidArgumentError, Option, type Command } from 'commander';
import { GPU_PROVIDERS, type Backend, type Precision } from '../runtime/runtime.ts';

export interface HostOptions {
  readonly hub?: string;
  readonly precision?: Precision;
  readonly device?: 'cpu' | Backend['provider'];
}

export function withHostOptions(command: Command): Command {
  return command
    .addOption(new Option('--hub <url>', 'a mirror of the Hugging Face hub').env('HF_ENDPOINT'))
    .addOption(
      new Option(
        '--precision <type>',
        'the encoder’s arithmetic (default: int8, which on a GPU is fp16, or fp32 if imported)',
      ).choices(['fp32', 'int8']),
    )
    .addOption(
      new Option('--device <name>', 'where the encoder runs (default: cpu)').choices([
        'cpu',
        ...GPU_PROVIDERS,
      ]),
    );
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(largest: number, least = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= largest) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${largest}.`);
  };
}
