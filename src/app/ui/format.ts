import type { Message } from '../../corpus/problem.ts';
import type { Language } from '../i18n/index.ts';

/** Japanese and English group digits alike. */
export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** `counted(1, 'page')` is "1 page". For English messages. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

/** In the one unit that suits it, since an estimate is no finer than that. */
export function formatDuration(seconds: number, language: Language): string {
  const [unit, size] =
    seconds < 90 ? ['second', 1] : seconds < 5400 ? ['minute', 60] : ['hour', 3600];
  return Math.max(1, Math.round(seconds / size)).toLocaleString(language, { style: 'unit', unit });
}

export function formatDate(date: string | number, language: Language): string {
  return new Date(date).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
}

export function formatScore(score: number): string {
  return score.toFixed(3);
}

export function formatInterval(ends: readonly [number, number]): string {
  return ends.map(formatScore).join('–');
}

/** Sentences, one after another. */
export function joined(...sentences: Message[]): Message {
  return {
    en: sentences.map(({ en }) => en).join(' '),
    ja: sentences.map(({ ja }) => ja).join(''),
  };
}
