/** Words for the user, in both languages of the interface. The terminal prints the English. */
export interface Message {
  readonly en: string;
  readonly ja: string;
}

/** A failure that the user can act on. Any other error is a fault of ours. */
export class UserError extends Error {
  readonly text: Message;

  constructor(text: Message, options?: ErrorOptions) {
    super(text.en, options);
    this.text = text;
  }
}

/** Something wrong with one file, or one line of it, that does not stop the rest. */
export interface Problem {
  readonly file: string;
  /** Counts from 1, as editors do. */
  readonly line?: number;
  readonly cause: Message;
}

export function messageOf(error: unknown): Message {
  if (error instanceof UserError) return error.text;
  const text = error instanceof Error ? error.message : String(error);
  return { en: text, ja: text };
}
