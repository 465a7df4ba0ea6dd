// Machine reading: the attribute's name is the question, put before the title, and one head answers all.
import type { Page } from '../../src/corpus/page.ts';
import type { Corpus } from '../../src/jobs/corpus.ts';
import { seededRandom, shuffled } from '../../src/model/random.ts';

const ANSWER = 'answer';
/** Asking every question of every page would take as many times as long as there are attributes. */
const UNANSWERED_PER_PAGE = 3;

export function asked(page: Page, attribute: string): Page {
  return { ...page, title: `${attribute.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')}? ${page.title}` };
}

/** A corpus with one attribute, and a page for each question put to a page. */
export async function asQuestions(corpus: Corpus): Promise<Corpus> {
  const random = seededRandom();
  const questions: { id: string; attribute: string }[] = [];
  for (const id of await corpus.trainingIds()) {
    const answered = new Set((await corpus.knowledge(id)).spans.map(({ attribute }) => attribute));
    const others = shuffled(
      corpus.attributes.filter((attribute) => !answered.has(attribute)),
      random,
    );
    questions.push(
      ...[...answered, ...others.slice(0, UNANSWERED_PER_PAGE)].map((attribute) => ({
        id,
        attribute,
      })),
    );
  }
  return {
    category: `${corpus.category} questions`,
    attributes: [ANSWER],
    trainingIds: async () => Object.keys(questions),
    page: async (index) =>
      asked(await corpus.page(questions[+index].id), questions[+index].attribute),
    async knowledge(index) {
      const { id, attribute } = questions[+index];
      const spans = (await corpus.knowledge(id)).spans.filter(
        (span) => span.attribute === attribute,
      );
      return {
        spans: spans.map((span) => ({ ...span, attribute: ANSWER })),
        rejected: [],
        complete: true,
      };
    },
  };
}
