import { expect as quickly } from '@playwright/test';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { openModel } from '../../src/model/model-file.ts';
import { seededRandom } from '../../src/model/random.ts';
import { bridge, bridgeCorpus } from '../support/shinra-files.ts';
import { drop, dropAndClose, expectNote, openApp, startTraining } from './app.ts';
import { dumpDatabase, openBlank } from './database.ts';
import { launchKillable } from './killable.ts';
import { lighthouses, writeFiles } from './lighthouses.ts';
import { goToPage, value, wardFiles } from './review-page.ts';

// Kills the browser at random moments, and checks after each what the profile still holds. One tab
// edits all the while. In turn a second does nothing, imports or trains.

const expect = quickly.configure({ timeout: 60_000 });
const ACTIVITIES = ['editing', 'importing', 'training'];
const SPANS = Array.from({ length: 20 }, (_, nth) => `第${nth + 10}区`);
const IDS = Array.from({ length: 400 }, (_, nth) => nth + 1);

/** Gives each kill's outcome, and throws at the first loss. */
export async function* killRepeatedly({ url, folder, kills, seed }) {
  const random = seededRandom(seed);
  const launch = () => launchKillable(join(folder, 'profile'), url);
  const editor = new Editor();
  let browser = await launch();
  try {
    const trainingMs = await prepare(browser.page, folder);
    for (let nth = 0; nth < kills; nth++) {
      const activity = ACTIVITIES[nth % ACTIVITIES.length];
      const [share, atSaved] = [random(), random() < 0.5];
      const category = `Bridge${nth}`;
      const { context, page, kill } = browser;
      const before = editor.saved;

      const other = await context.newPage();
      await other.goto(activity === 'training' ? './#/Lighthouse/models' : './');
      await goToPage(page, 2);
      const editing = editor.editUntilStopped(page);
      const moment = async () => {
        await editor.nextSaved();
        if (activity === 'editing') await sleep(share * 1500);
        else if (activity === 'training')
          await beginTraining(other).then(() => sleep(0.6 * share * trainingMs));
        else await importPart(other, bridgeFolder(folder, category), category, share);
        // The worst moment for an edit is just after the screen has called it saved.
        if (atSaved && activity === 'editing') await editor.nextSaved();
      };
      await Promise.race([editing, moment()]);
      editor.isStopped = true;
      const wasEditing = editor.unsure !== undefined;
      await kill();
      await editing;

      browser = await launch();
      await openBlank(browser.page);
      const { stores } = await dumpDatabase(browser.page, ['derived']);
      const pages = checkPages(stores, category);
      await checkModels(stores);
      const wasTraining = stores.trainings.rows.length > 0;
      await goToPage(browser.page, 2);
      if (wasTraining) await expectNote(browser.page, 'The model is ready');
      await editor.check(browser.page);
      if (activity === 'importing') await finishImport(browser.page, folder, category);
      const isMidway = {
        editing: wasEditing,
        importing: pages < IDS.length,
        training: wasTraining,
      };
      yield { activity, isMidway: isMidway[activity], saved: editor.saved - before, pages };
    }
  } finally {
    await browser.context.close();
  }
}

/** Turns each span's verdict over in turn, and remembers what the screen has called saved. */
class Editor {
  verdicts = SPANS.map(() => 'Imported');
  saved = 0;
  /** The edit that was under way, which may or may not have been written. */
  unsure;
  isStopped = false;
  onSaved = () => {};

  nextSaved() {
    return new Promise((resolve) => (this.onSaved = resolve));
  }

  async editUntilStopped(page) {
    this.isStopped = false;
    try {
      while (!this.isStopped) {
        const nth = this.saved % SPANS.length;
        const verdict = this.verdicts[nth] === 'Rejected' ? 'Accepted' : 'Rejected';
        await value(page, RegExp(`^${SPANS[nth]}, ${this.verdicts[nth]}`)).dispatchEvent('click');
        this.unsure = { nth, verdict };
        await page.keyboard.press(verdict[0].toLowerCase());
        await page.waitForFunction(
          (label) =>
            document.querySelector(`aside [aria-label="${label}"]`) &&
            document.querySelector('[aria-label=Changes]').textContent === 'Saved',
          `${SPANS[nth]}, ${verdict}`,
          { polling: 2 },
        );
        [this.verdicts[nth], this.unsure] = [verdict, undefined];
        this.saved++;
        this.onSaved();
      }
    } catch (error) {
      if (!this.isStopped) throw error;
    }
  }

  async check(page) {
    const labels = await value(page, /, (Imported|Accepted|Rejected)$/).evaluateAll((rows) =>
      rows.map((row) => row.ariaLabel),
    );
    const shown = SPANS.map((span) => labels.find((one) => one.startsWith(span))?.split(', ')[1]);
    const { nth, verdict } = this.unsure ?? {};
    if (verdict && shown[nth] === verdict) this.verdicts[nth] = verdict;
    this.unsure = undefined;
    expect(shown, 'the edits that were shown as saved').toEqual(this.verdicts);
  }
}

/** Gives how long a training takes here. */
async function prepare(page, folder) {
  const body = `<p>${SPANS.map((span) => `[${span}|所在地]`).join('と')}</p>`;
  await openApp(page);
  await dropAndClose(page, writeFiles(join(folder, 'ward'), wardFiles(body)));
  await dropAndClose(page, writeFiles(join(folder, 'lighthouses'), lighthouses().files));
  await page.goto('./#/Lighthouse/models');
  await beginTraining(page);
  const start = performance.now();
  await expectNote(page, 'The model is ready');
  return performance.now() - start;
}

function bridgeFolder(folder, category) {
  const files = Object.entries(bridgeCorpus(IDS));
  const renamed = files.map(([path, content]) => [path.replace('Bridge', category), content]);
  return writeFiles(join(folder, category), Object.fromEntries(renamed));
}

/** Ends a little after a share of the pages has been written. */
async function importPart(page, files, category, share) {
  await page.getByText('Drop SHINRA files here').waitFor();
  await drop(page, files);
  await untilRows(page, 'pages', 1 + Math.floor(0.6 * share * IDS.length), category);
  await sleep((share * 1000) % 50);
}

async function beginTraining(page) {
  await Promise.all([untilRows(page, 'trainings', 1), startTraining(page)]);
}

function untilRows(page, table, least, category) {
  return page.evaluate(
    async ([table, least, category]) => {
      const result = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
      const db = await result(indexedDB.open('shinra-studio'));
      const range = category && IDBKeyRange.bound([category], [category, []]);
      while ((await result(db.transaction(table).objectStore(table).count(range))) < least) {
        await new Promise((resume) => setTimeout(resume, 10));
      }
    },
    [table, least, category],
  );
}

/** A page has its summary, both its files and its labels, or none of them. Gives how many have. */
function checkPages({ pages, sources, labels }, category) {
  const own = ({ rows }) => rows.filter((row) => row.category === category);
  const textOf = ({ gzip }) => gunzipSync(Buffer.from(gzip.base64, 'base64')).toString();
  const ids = own(pages).map(({ id }) => id);
  expect(own(sources).map((row) => [row.id, textOf(row)])).toEqual(
    ['html', 'plain'].flatMap((kind) => ids.map((id) => [id, bridge(Number(id))[kind]])),
  );
  expect(own(labels).map(({ id, spans }) => [id, spans.length])).toEqual(ids.map((id) => [id, 2]));
  return ids.length;
}

async function checkModels({ models, currentModels }) {
  for (const { file } of models.rows)
    await openModel(new Blob([Buffer.from(file.base64, 'base64')]));
  expect(currentModels.rows).toHaveLength(1);
  expect(models.rows.map(({ id }) => id)).toContain(currentModels.rows[0].modelId);
}

async function finishImport(page, folder, category) {
  await dropAndClose(page, join(folder, category));
  const { stores } = await dumpDatabase(page, ['derived']);
  expect(checkPages(stores, category)).toBe(IDS.length);
}
