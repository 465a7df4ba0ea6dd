import { expect } from '@playwright/test';

export const learningStatus = (page) => page.getByRole('button', { name: /^Learning: / });

/** From any open page. The choice is the category's, and outlives a reload. */
export async function switchLearning(page, isOn) {
  await learningStatus(page).click();
  await page.getByRole('switch', { name: 'Learn from my corrections' }).click();
  // A BERT may still be loading for the open page.
  await expect(learningStatus(page)).toHaveText(isOn ? 'Learning: On' : 'Learning: Off', {
    timeout: 120_000,
  });
  await learningStatus(page).click();
}

/** The workers of jobs, without the learner's, which stays. */
export const taskWorkers = (page) =>
  page.workers().filter((worker) => !worker.url().includes('learner-worker'));
