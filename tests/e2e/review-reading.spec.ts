import { expect } from '@playwright/test';
import { button, test } from './app.ts';
import {
  article,
  expectValues,
  goToPage,
  inspector,
  openWard,
  painted,
  pickAttribute,
  placeOf,
  press,
  selectText,
  value,
} from './review-page.ts';

const boxOf = (mark) => mark.locator('[data-box]').boundingBox();

test('an article has its headings, tables and lists, and its markup never runs or fetches', async ({
  page,
  requests,
}) => {
  await openWard(
    page,
    `<table class="infobox"><tr><th>位置</th><td>[東京都|所在地]</td></tr></table>
     <h2>概要</h2><ul><li><a href="/planted-link" onclick="window.ran = 1">港区</a></li></ul>
     <script>window.ran = 1</script><style>body { display: none }</style>
     <img src="/planted.png" onerror="window.ran = 1"><iframe src="/planted.html"></iframe>
     <p class="button">&lt;b&gt;太字ではない</p>`,
    { after: '<ul><li>メニュー</li></ul>' },
  );
  await expect(article(page).getByRole('heading')).toHaveText(['本題', '概要']);
  await expect(article(page).getByRole('cell')).toHaveText('東京都');
  await article(page).getByRole('listitem').getByText('港区').click();
  await expect(article(page)).toContainText('<b>太字ではない');
  await expect(article(page)).not.toContainText(/メニュー|window|display/);
  await expect(article(page).locator('[href], [src], [onclick], .button')).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(requests.filter((url) => url.includes('planted'))).toEqual([]);
});

test('a span outside the article is reached through the numbered lines', async ({ page }) => {
  await openWard(page, '<p>本文</p>', { after: 'カテゴリ: [東京都|所在地]' });
  await expect(painted(page, '東京都')).toHaveCount(0);
  await value(page, '東京都').click();
  await expect(painted(page, '東京都').locator('[data-box]')).toBeInViewport();
  await expect(article(page).locator('[data-line="3"]')).toHaveText('カテゴリ: 東京都');
  await button(page, 'Article').click();
  await expect(article(page)).not.toContainText('カテゴリ');
});

test('a link selects its span or text, and the view of the text is in the address', async ({
  page,
}) => {
  const filler = '<p>余白</p>'.repeat(300);
  await openWard(page, `${filler}\n<p>𠮷の[東京都|所在地]ハネダ</p>`);
  const link = (params) => page.goto(`./#/Ward/pages/2?${new URLSearchParams(params)}`);
  await link({ span: '3:2-3:5 所在地' });
  await expect(inspector(page)).toContainText('所在地東京都');
  await expect(painted(page, '東京都').locator('[data-box]')).toBeInViewport();
  for (const params of [{ range: '3:5-3:8' }, { span: '3:5-3:8 別名' }]) {
    await link({ range: '99:0-99:1' });
    await link(params);
    await expect(inspector(page)).toContainText('ハネダSelected text');
    await expect(article(page).locator('[data-draft]')).toBeInViewport();
    await press(page, 'Escape');
  }

  await press(page, 'j', 'v');
  await expect(page).toHaveURL(/2\?text=lines$/);
  await press(page, 't');
  const tags = () =>
    article(page)
      .locator('[data-tag]')
      .evaluateAll((tokens) => tokens.map(({ dataset }) => dataset.tag).join(''));
  await expect.poll(tags).toMatch(/OOBIIO$/);
  await press(page, 'Shift+P');
  await expect(page).toHaveURL(/1\?text=tokens$/);
  await page.reload();
  await expect.poll(tags).toMatch(/BBBBB$/);
  for (const view of ['Tokens', 'Lines', 'Article']) {
    await page.goBack();
    await expect(article(page)).toContainText('ハネダ');
    await expect(button(page, view)).toHaveAttribute('aria-pressed', 'true');
  }
});

test('a page without HTML is numbered lines, and a span can cross them', async ({ page }) => {
  await openWard(page, '題名\n\n東京都\n港区の空港\n', { plainOnly: true });
  await expect(button(page, 'Article')).toBeDisabled();
  await expect(article(page).locator('[data-line="3"]')).toHaveText('港区の空港');
  await selectText(page, '京', '区');
  await pickAttribute(page, '所在地');
  await expectValues(page, ['所在地 京都\n港区, Accepted']);
});

test('spans are painted on their characters after 𠮷, a joined emoji and a variation selector', async ({
  page,
}) => {
  await openWard(page, '<p>𠮷野👩‍✈️葛\u{E0100}飾の[東京都|所在地][港区|所在地]です</p>');
  await expectValues(page, ['所在地 東京都, Imported', '所在地 港区, Imported']);
  for (const width of [1280, 1100]) {
    await page.setViewportSize({ width, height: 720 });
    for (const quote of ['東京都', '港区']) {
      await expect(async () => {
        const [box, text] = [await boxOf(painted(page, quote)), await placeOf(page, quote)];
        expect(box.x).toBeCloseTo(text.left, 0);
        expect(box.x + box.width).toBeCloseTo(text.right, 0);
      }).toPass();
    }
  }
  await expect(article(page).locator('[data-label]')).toHaveText(['所在地', '所在地']);
});

test('the text and its layout are the same with 500 overlapping spans as with none', async ({
  page,
}) => {
  await openWard(
    page,
    `<p>${'[[[[[東|所在地]京|別名]都|国]港|母都市]区|運営者]、'.repeat(100)}</p>`,
  );
  const text = () =>
    article(page)
      .locator('[lang=ja]')
      .evaluate((drawn) => [drawn.innerHTML, drawn.offsetHeight]);
  await expect(article(page).locator('[data-quote]')).toHaveCount(500);
  const withSpans = await text();
  await page.getByRole('checkbox', { name: 'All attributes' }).uncheck();
  await expect(article(page).locator('[data-quote]')).toHaveCount(0);
  expect(await text()).toEqual(withSpans);

  await page.getByRole('checkbox', { name: '別名' }).check();
  await expect(article(page).locator('[data-quote]')).toHaveCount(100);
  await goToPage(page, 1);
  await expectValues(page, ['別名 二, Imported']);
});

test('each of five attributes on one range is reached by click, label and key', async ({
  page,
}) => {
  const attributes = ['別名', '国', '所在地', '母都市', '運営者'];
  await openWard(page, `<p>[[[[[東京都${attributes.map((name) => `|${name}]`).join('')}の空港</p>`);
  const { left, y } = await placeOf(page, '京');
  const ways = [
    () => page.mouse.click(left + 5, y + 3),
    (name) => article(page).locator('[data-label]', { hasText: name }).click(),
    () => press(page, 'j'),
  ];
  for (const reach of ways) {
    for (const name of attributes) {
      await reach(name);
      await expect(inspector(page)).toContainText(`${name}東京都`);
    }
  }
  const underlines = await article(page)
    .locator('[data-box]')
    .evaluateAll((boxes) => boxes.map((box) => getComputedStyle(box, '::after').top));
  expect(new Set(underlines).size).toBe(5);
});

test('on 3,000 lines with 2,000 spans, scrolling loses none and both panes follow a choice', async ({
  page,
}) => {
  const line = (_, nth) => `<p>第${nth}行は${nth % 3 ? `[町${nth}|所在地]` : '空'}である。</p>\n`;
  await openWard(page, Array.from({ length: 3000 }, line).join(''));
  await expect(page.locator('aside label', { hasText: '所在地' })).toHaveText('所在地2000');
  const row = (quote) => page.locator(`aside [aria-label^="${quote},"]`);

  await row('町1').hover();
  await page.mouse.wheel(0, 100_000);
  await row('町2999').click();
  expect(await page.locator('aside li').count()).toBeLessThan(300);
  await expect(painted(page, '町2999').locator('[data-box]')).toBeInViewport();
  expect(await article(page).locator('[data-quote]').count()).toBeLessThan(100);

  for (const nth of [10, 2500, 700, 1501]) {
    await article(page)
      .getByText(`第${nth}行は`)
      .evaluate((line) => line.scrollIntoView({ block: 'center' }));
    await expect(painted(page, `町${nth}`).locator('[data-box]')).toBeInViewport();
  }
  await painted(page, '町1501').locator('[data-label]').click();
  await expect(row('町1501')).toBeInViewport();

  await selectText(page, '第1500行');
  await pickAttribute(page, '別名');
  await expect(painted(page, '第1500行').locator('[data-box]')).toBeInViewport();
});

test('200 changes of page leave no nodes or listeners behind', async ({ page }) => {
  await openWard(page, '<p>[東京都|所在地]の空港</p>');
  const session = await page.context().newCDPSession(page);
  const countersAfter = async (changes) => {
    await page.evaluate(async (changes) => {
      for (let nth = 0; nth < changes; nth++) {
        const [id, quote] = nth % 2 ? [2, '東京都'] : [1, '一'];
        location.hash = location.hash.replace(/\d+$/, id);
        while (!document.querySelector(`[data-quote=${quote}]`)) {
          await new Promise(requestAnimationFrame);
        }
      }
    }, changes);
    await session.send('HeapProfiler.collectGarbage');
    return session.send('Memory.getDOMCounters');
  };
  const [before, after] = [await countersAfter(10), await countersAfter(200)];
  // One leak for each change would add 200.
  expect(after.nodes - before.nodes).toBeLessThan(200);
  // The last few seconds' queries still hold listeners. A leak would outlast them.
  const listenersAdded = async () =>
    (await countersAfter(0)).jsEventListeners - before.jsEventListeners;
  await expect.poll(listenersAdded).toBeLessThan(200);
});
