import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Message } from '../../corpus/problem.ts';

export type Language = keyof Message;

/** Only a choice that the user made is saved, so until then the app follows the browser. */
const useChoice = create<{ language?: Language }>()(persist(() => ({}), { name: 'language' }));

const browserLanguage: Language =
  navigator.languages
    .map((tag) => tag.slice(0, 2))
    .find((code) => code === 'ja' || code === 'en') ?? 'en';

export function useLanguage(): Language {
  return useChoice((choice) => choice.language ?? browserLanguage);
}

export function setLanguage(language: Language): void {
  useChoice.setState({ language });
}

const translators: Record<Language, (message: Message) => string> = {
  en: (message) => message.en,
  ja: (message) => message.ja,
};

/** `text({ en, ja })` gives the current language's words. It is stable until the language changes. */
export function useText(): (message: Message) => string {
  return translators[useLanguage()];
}
