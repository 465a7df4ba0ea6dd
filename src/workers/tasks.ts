/** Everything that the app runs off the main thread: the shared jobs, joined to the database. */
export * from './tasks/backups.ts';
export * from './tasks/categories.ts';
export * from './tasks/checking.ts';
export * from './tasks/comparing.ts';
export * from './tasks/encoders.ts';
export * from './tasks/estimates.ts';
export * from './tasks/exports.ts';
export * from './tasks/import.ts';
export * from './tasks/learning.ts';
export * from './tasks/models.ts';
export * from './tasks/occurrences.ts';
export * from './tasks/prediction.ts';
export * from './tasks/reviewing.ts';
export * from './tasks/sample.ts';
export * from './tasks/scoring.ts';
export * from './tasks/training.ts';
