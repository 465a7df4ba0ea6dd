import type { Page } from '@playwright/test';
import type { TextRange } from '../../src/corpus/offsets.ts';
import type { Action } from './routes.ts';

/** The reviewer's eyes and hands: what the app shows, and real key presses, counted by purpose. */
export class Screen {
  readonly counts = new Map<string, number>();
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async act(purpose: string, actions: readonly Action[]): Promise<void> {
    this.counts.set(purpose, (this.counts.get(purpose) ?? 0) + actions.length);
    await this.rehearse(actions);
  }

  /** Presses keys that change nothing, to see what they would show. They are not counted. */
  async rehearse(actions: readonly Action[]): Promise<void> {
    const { keyboard } = this.page;
    for (const action of actions) {
      await (typeof action === 'string'
        ? keyboard.press(action)
        : keyboard.insertText(action.typed));
      if (action === 'f' || action === 'm') await this.settled();
    }
  }

  /** The side pane's spans. */
  marks(): Promise<{ key: string; status: string; isSelected: boolean }[]> {
    return this.page.$$eval('aside li', (rows) =>
      rows.map((row) => ({
        key: row.dataset.key!,
        status: row.dataset.status!,
        isSelected: row.firstElementChild!.ariaCurrent === 'true',
      })),
    );
  }

  /** The keys of the doubtful spans on offer, and whether more follow. */
  async doubtful(): Promise<{ keys: string[]; hasMore: boolean }> {
    await this.settled();
    return this.page.$eval('[aria-label="Possibly missed"]', (pane) => {
      const [, last, total] = /–(\d+) \/ (\d+)/.exec(pane.querySelector('header')!.innerText) ?? [];
      return {
        keys: Array.from(
          pane.querySelectorAll<HTMLElement>('[data-key]'),
          (row) => row.dataset.key!,
        ),
        hasMore: last !== total,
      };
    });
  }

  /** The finder's places. */
  found(): Promise<TextRange[]> {
    return this.page.$$eval('[role=option][data-range]', (options) =>
      options.map((option) => {
        const [start, end] = option.dataset.range!.split('-').map(Number);
        return { start, end } as TextRange;
      }),
    );
  }

  /** The picker's attributes. */
  async attributes(): Promise<
    { name: string; label: string; number: number; isActive: boolean }[]
  > {
    await this.settled();
    return this.page.$$eval('[role=dialog] [role=option]', (options) =>
      options.map(({ children: [label, number], ariaSelected }) => ({
        name: label.textContent!,
        label: label.textContent!,
        number: Number(number.textContent),
        isActive: ariaSelected === 'true',
      })),
    );
  }

  async showsArticle(): Promise<boolean> {
    return (
      (await this.page.locator('[aria-label=View] [aria-pressed=true]').innerText()) === 'Article'
    );
  }

  async settled(): Promise<void> {
    await this.page.evaluate(async () => {
      while (document.querySelector('[aria-busy=true], dialog progress')) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  async dialogClosed(): Promise<void> {
    await this.page.locator('dialog').waitFor({ state: 'detached' });
  }
}
