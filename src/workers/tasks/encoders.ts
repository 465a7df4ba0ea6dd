import type { EncoderName } from '../host.ts';
import type { TaskContext } from './context.ts';

export async function downloadEncoder(
  { name, revision }: EncoderName,
  { host, control }: TaskContext,
): Promise<void> {
  await host.encoder(name, revision, control);
}
