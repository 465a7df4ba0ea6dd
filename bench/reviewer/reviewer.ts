import { overlaps, type TextRange } from '../../src/corpus/offsets.ts';
import type { Page } from '../../src/corpus/page.ts';
import { compareSpans, spanKey, type Span } from '../../src/corpus/span.ts';
import { isInArticle } from '../../src/review/article-parts.ts';
import { shownMarks } from '../../src/review/merge.ts';
import { listOccurrences } from '../../src/review/occurrences.ts';
import { picking, resizing, scrolling, shortest, stepping, typing, type Action } from './routes.ts';
import type { Screen } from './screen.ts';

interface Placed extends Span {
  readonly key: string;
  readonly range: TextRange;
}

/** About what it takes to add a span, so that a dearer mend is not worth it. */
const MOST_KEYS_TO_MEND = 5;
const KEYS_TO_RELABEL = 3;
/** The next nine doubtful spans cost a key to see: worth it after a find, with this many answers to go. */
const LEAST_MISSING_TO_TURN = 3;
const MOST_STEPS = 6;

/** Someone who knows a page's answers, and brings the screen to them by the same rules in each arm. */
export class Reviewer {
  private readonly screen: Screen;
  private readonly page: Page;
  private readonly answers: readonly Placed[];

  constructor(screen: Screen, page: Page, answers: readonly Span[]) {
    this.screen = screen;
    this.page = page;
    const keys = new Set(answers.toSorted(compareSpans).map(spanKey));
    this.answers = Array.from(keys, (key) => this.placed(key));
  }

  async review(): Promise<void> {
    await this.judgeSuggestions();
    await this.takeDoubtful();
    for (let next; (next = (await this.look()).missing.at(0));) await this.add(next);
    // Adding a span can bring back a suggestion that another had hidden.
    await this.judgeSuggestions();
  }

  /** Goes through the suggestions as far as the last that must not stay. Done accepts the rest. */
  private async judgeSuggestions(): Promise<void> {
    const { screen } = this;
    const offered = new Set((await screen.doubtful()).keys);
    for (;;) {
      const { suggested, selected, missing } = await this.look();
      const wanted = missing.filter(({ key }) => !offered.has(key));
      // A value that is added later removes the suggestions of its attribute that it overlaps.
      const willGo = (mark: Placed): boolean =>
        missing.some((one) => one.attribute === mark.attribute && overlaps(one.range, mark.range));
      const wrong = suggested.filter((mark) => !this.isAnswer(mark));
      if (wrong.every((mark) => willGo(mark) && !this.mending(mark, wanted))) return;

      const mark = suggested.find(({ key }) => key === selected?.key);
      const mend = mark && !this.isAnswer(mark) && this.mending(mark, wanted);
      if (!mend) {
        await screen.act('judging', [!mark ? 'n' : this.isAnswer(mark) ? 'a' : 'r']);
        continue;
      }
      await screen.act('mending', mend.keys);
      if (mend.to.attribute === mark.attribute) continue;
      await screen.act('mending', ['l']);
      await this.pick('mending', mend.to);
    }
  }

  /** The cheapest way to turn a wrong suggestion into a missing answer, if there is a cheap one. */
  private mending(
    mark: Placed,
    missing: readonly Placed[],
  ): { to: Placed; keys: string[] } | undefined {
    const ways = missing
      .filter(({ range }) => overlaps(range, mark.range))
      .flatMap((to) => {
        const picking = to.attribute === mark.attribute ? 0 : KEYS_TO_RELABEL;
        const keys = resizing(
          this.page.text.source,
          mark.range,
          to.range,
          MOST_KEYS_TO_MEND - picking,
        );
        return keys ? { to, keys, cost: keys.length + picking } : [];
      });
    return ways.sort((a, b) => a.cost - b.cost).at(0);
  }

  private async takeDoubtful(): Promise<void> {
    for (;;) {
      const { keys, hasMore } = await this.screen.doubtful();
      const { missing } = await this.look();
      const digits = missing.map(({ key }) => keys.indexOf(key) + 1).filter((digit) => digit > 0);
      await this.screen.act('doubtful', digits.map(String));
      const isWorthTurning =
        digits.length > 0 && missing.length - digits.length >= LEAST_MISSING_TO_TURN;
      if (!hasMore || !isWorthTurning) return;
      await this.screen.act('doubtful', ['0']);
    }
  }

  private async add(answer: Placed): Promise<void> {
    const { screen, page } = this;
    if (!isInArticle(page, answer.range) && (await screen.showsArticle())) {
      await screen.act('selecting', ['v']);
      while (await screen.showsArticle());
    }
    await screen.act('selecting', await this.selecting(answer));
    await this.pick('picking', answer);
    const { selected } = await this.look();
    if (selected?.key !== answer.key) throw new Error(`Added ${selected?.key} for ${answer.key}.`);
    await this.labelOccurrences(answer);
  }

  /** The fewest keys that open the picker on a range: from the cursor, or by finding its text. */
  private async selecting({ range, key }: Placed): Promise<Action[]> {
    const { screen, page } = this;
    const { source } = page.text;
    let best: Action[] | undefined;
    const offer = (keys: Action[], from: TextRange): void => {
      const most = best ? best.length - keys.length - 1 : range.end - range.start;
      const edges = most >= 0 && overlaps(from, range) && resizing(source, from, range, most);
      if (edges) best = shortest([best, [...keys, ...edges]]);
    };

    const { selected } = await this.look();
    if (selected) {
      const inArticle = await screen.showsArticle();
      const shows = (some: TextRange): boolean => !inArticle || isInArticle(page, some);
      offer(['Shift+L'], selected.range);
      for (const [word, keys] of stepping(source, selected.range, shows, MOST_STEPS)) {
        offer([...keys, 'l'], word);
      }
    }
    const query = typing(page.text.slice(range).split('\n')[0]);
    await screen.rehearse(['f']);
    for (
      let length = 1;
      length <= query.length && length + 2 < (best?.length ?? Infinity);
      length++
    ) {
      await screen.rehearse([query[length - 1]]);
      const places = await screen.found();
      places.forEach((place, nth) =>
        offer(
          ['f', ...query.slice(0, length), ...scrolling(0, nth, places.length), 'Enter'],
          place,
        ),
      );
    }
    await screen.rehearse(['Escape']);
    if (!best) throw new Error(`No keys reach ${key} on page ${page.id}.`);
    return best;
  }

  private async pick(purpose: string, { attribute }: Placed): Promise<void> {
    const listed = await this.screen.attributes();
    const active = listed.findIndex(({ isActive }) => isActive);
    await this.screen.act(purpose, picking(listed, active, attribute));
  }

  /** Uses "every occurrence" where that takes fewer keys than adding each would. */
  private async labelOccurrences({ attribute, range }: Placed): Promise<void> {
    const { missing, suggested, decided } = await this.look();
    const decisions = decided.map((mark) => ({ ...mark, origin: 'added' as const }));
    const marks = shownMarks({ labels: [], decisions, suggestions: [] });
    const query = { action: 'label' as const, quote: this.page.text.slice(range), attribute };
    const found = listOccurrences(this.page, { marks, decisions }, query);
    const among = (spans: readonly Placed[], span: Span): boolean =>
      spans.some(({ key }) => key === spanKey(span));
    const keys = ['e'];
    let place = 0;
    found.forEach(({ span, doubt }, nth) => {
      const isRight = among(missing, span) || (among(suggested, span) && among(this.answers, span));
      if (isRight === !doubt) return;
      keys.push(...Array(nth - place).fill('ArrowDown'), 'Space');
      place = nth;
    });
    const gained = found.filter(({ span }) => among(missing, span)).length;
    if (keys.length + 1 > gained * MOST_KEYS_TO_MEND) return;
    await this.screen.act('occurrences', [...keys, 'Enter']);
    await this.screen.dialogClosed();
  }

  private async look() {
    const marks = (await this.screen.marks()).map((mark) => ({
      ...mark,
      ...this.placed(mark.key),
    }));
    const standing = new Set(
      marks.filter(({ status }) => status !== 'rejected').map(({ key }) => key),
    );
    return {
      suggested: marks.filter(({ status }) => status === 'suggested'),
      decided: marks.flatMap(({ status, ...mark }) =>
        status === 'suggested' ? [] : { ...mark, verdict: status as 'accepted' | 'rejected' },
      ),
      selected: marks.find(({ isSelected }) => isSelected),
      missing: this.answers.filter(({ key }) => !standing.has(key)),
    };
  }

  private isAnswer({ key }: Placed): boolean {
    return this.answers.some((answer) => answer.key === key);
  }

  private placed(key: string): Placed {
    const [, ...parts] = /^(\d+):(\d+)-(\d+):(\d+) (.*)$/.exec(key)!;
    const at = (nth: number) => ({ line: Number(parts[nth]), offset: Number(parts[nth + 1]) });
    const span = { attribute: parts[4], start: at(0), end: at(2) } as Span;
    return { ...span, key, range: this.page.text.indexes(span)! };
  }
}
