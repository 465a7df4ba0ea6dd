import { expect } from '@playwright/test';
import { seriousViolations, test } from './app.ts';

async function faults(page, where) {
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  const found = [...(await seriousViolations(page)), ...(overflows ? ['too wide'] : [])];
  return found.map((fault) => `${where}: ${fault}`);
}

for (const [locale, colorScheme, sample] of [
  ['en-GB', 'light', 'Open the sample'],
  ['ja-JP', 'dark', 'サンプルを開く'],
]) {
  test.describe(`in ${locale}, ${colorScheme} and 1,024 px wide`, () => {
    test.use({ locale, colorScheme, viewport: { width: 1024, height: 720 } });

    test('axe finds no serious violation in any view or main dialog', async ({ page }) => {
      await page.goto('./');
      await expect(page.getByRole('button', { name: sample })).toBeVisible();
      const found = await faults(page, 'first screen');
      await page.getByRole('button', { name: sample }).click();
      await expect(page.getByRole('complementary').getByRole('listitem').first()).toBeVisible();

      const header = page.getByRole('banner').first();
      const views = await header.getByRole('navigation').getByRole('link').all();
      expect(views.length).toBeGreaterThan(8);
      for (const link of views) {
        await link.click();
        await expect(link).toHaveAttribute('aria-current', 'page');
        await expect(page.getByRole('progressbar')).toHaveCount(0);
        found.push(...(await faults(page, await link.textContent())));
      }
      const openers =
        /^(Train|Export|Submission|Delete this.*|学習|書き出し|提出ファイル|.*を削除)$/;
      for (const opener of await header.getByRole('button', { name: openers }).all()) {
        await opener.click();
        await expect(page.getByRole('dialog')).toBeVisible();
        found.push(...(await faults(page, await opener.textContent())));
        await page.keyboard.press('Escape');
        await expect(page.getByRole('dialog')).toBeHidden();
      }
      expect(found).toEqual([]);
    });
  });
}
