/** What the app and the learner's worker tell each other. */

/** Where the reviewer is. */
export interface Focus {
  /** Counts up, so that a status can say which focus it answers. */
  readonly turn: number;
  readonly open?: string;
  readonly upcoming: readonly string[];
  /** A job waits for learning to catch up. */
  readonly isAwaited?: boolean;
}

export interface LearnerStatus {
  readonly activity?: 'learning' | 'suggesting' | 'preparing';
  /** Those that may have something to teach. */
  readonly pagesLeft?: number;
  /** The last turn whose open page has all the suggestions that it will get. */
  readonly suggestedTurn?: number;
  /** The last turn at which nothing was left to learn. */
  readonly learntTurn?: number;
}
