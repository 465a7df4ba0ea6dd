import { spanKey } from '../../corpus/span.ts';
import { isReviewed, type Knowledge } from '../../extract/examples.ts';
import { hashText } from '../../model/random.ts';
import type { Corpus } from '../corpus.ts';

/** Changes when a page has something new to teach. Adding an attribute does not change it. */
export function knowledgeDigest(knowledge: Knowledge, { attributes }: Corpus): number {
  const { spans, rejected } = knowledge;
  const reviewed = attributes.filter((name) => isReviewed(knowledge, name));
  return hashText(JSON.stringify([spans.map(spanKey), rejected.map(spanKey), reviewed]));
}
