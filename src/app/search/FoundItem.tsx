import { memo, useMemo, useState, type ReactNode } from 'react';
import { spanKey } from '../../corpus/span.ts';
import type { SearchQuery } from '../../jobs/search.ts';
import type { Category } from '../../jobs/store.ts';
import type { BrowseClient } from '../../workers/browse/client.ts';
import type { FoundPage, Hit } from '../../workers/browse/search.ts';
import { useAnswer, type Question } from '../browse/use-answer.ts';
import { Chip, huesOf } from '../deciding/Chip.tsx';
import { useText } from '../i18n/index.ts';
import { percent, STATUS_NAMES } from '../review/marks.ts';
import { href } from '../route.ts';
import { Snippet } from '../snippet/Snippet.tsx';
import { Failure } from '../ui/Failure.tsx';
import { formatCount } from '../ui/format.ts';

interface Props {
  readonly client: BrowseClient;
  readonly category: Category;
  readonly query: SearchQuery;
  readonly page: FoundPage;
}

const FIRST_HITS = 3;
const MORE_HITS = 100;

/** A page that was found, with its hits in context. */
export const FoundItem = memo(function FoundItem(props: Props): ReactNode {
  const { client, category, query, page } = props;
  const text = useText();
  const [most, setMost] = useState(FIRST_HITS);
  const { id } = page;
  const question = useMemo((): Question<Hit[]> | undefined => {
    if (query.scope === 'titles') return undefined;
    return async (answer, signal) =>
      answer(await client.ask((api) => api.hitsOf(query, id, most), signal));
  }, [client, query, id, most]);
  const { value: hits = [], failure } = useAnswer(question);
  const hues = huesOf(category);
  const more = formatCount(page.hits - most);

  return (
    <li>
      <h2>
        <a href={href({ category: category.name, pageId: id })} lang="ja">
          {page.title}
        </a>
        <small className="muted">{id}</small>
      </h2>
      <Failure cause={failure} />
      {hits.map((hit, nth) => (
        <a key={nth} href={href({ category: category.name, pageId: id, params: placeOf(hit) })}>
          {hit.attribute !== undefined && <Chip category={category} attribute={hit.attribute} />}
          {hit.confidence !== undefined && (
            <span className="badge warning">
              {text(STATUS_NAMES.suggested)} {percent(hit.confidence)}
            </span>
          )}
          <Snippet snippet={hit.snippet} hue={hues.get(hit.attribute ?? '')} />
        </a>
      ))}
      {page.hits > most && (
        <button className="button quiet small" onClick={() => setMost(most + MORE_HITS)}>
          {text({ en: `${more} more on this page`, ja: `このページのほか ${more} か所` })}
        </button>
      )}
    </li>
  );
});

function placeOf({ attribute, start, end }: Hit): Record<string, string> {
  const key = spanKey({ attribute: attribute ?? '', start, end });
  return attribute === undefined ? { range: key.trimEnd() } : { span: key };
}
