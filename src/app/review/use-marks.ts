import { useMemo, useState } from 'react';
import { afterMerges, attributesInUse, labelOf } from '../../jobs/attributes.ts';
import type { ListedAttribute } from '../../review/attribute-filter.ts';
import { sameDecisions } from '../../review/edit.ts';
import { shownMarks, type Annotations, type Mark } from '../../review/merge.ts';
import { useHistory } from './history-state.ts';
import { afterUnsaved } from './history.ts';
import { attributeHues, placeMark, type PlacedMark } from './marks.ts';
import type { Decided, OpenPage } from './open-page.ts';

export interface PageAttribute extends ListedAttribute {
  readonly description?: string;
}

/** The open page's spans and attributes, with the edits that are not saved yet. */
export interface PageMarks extends Annotations {
  /** In reading order. */
  readonly marks: readonly PlacedMark[];
  /** The category's attributes in use, then any others that the page's spans have. */
  readonly attributes: readonly PageAttribute[];
  readonly names: ReadonlyMap<string, string>;
  readonly hues: ReadonlyMap<string, number>;
  /** Whether the database has suggestions that would show other spans. */
  readonly hasNewer: boolean;
}

export function useMarks(open: OpenPage): PageMarks {
  const { page, schema, labels, suggested, stored } = open;
  const { decisions, finished } = useDecided(open);
  return useMemo(() => {
    const annotations = {
      labels: afterMerges(schema, labels),
      suggestions: afterMerges(schema, suggested?.spans ?? []),
      decisions,
      finished,
    };
    const marks = shownMarks(annotations).map((mark) => placeMark(page.text, mark));
    const newer = stored && stored !== suggested && afterMerges(schema, stored.spans);

    const inUse = new Map(attributesInUse(schema).map((attribute) => [attribute.name, attribute]));
    const names = [...new Set([...inUse.keys(), ...marks.map(({ attribute }) => attribute)])];
    const attributes = names.map((name, nth) => {
      const known = inUse.get(name) ?? { name };
      return { name, label: labelOf(known), description: known.description, number: nth + 1 };
    });
    return {
      ...annotations,
      marks,
      attributes,
      names: new Map(attributes.map(({ name, label }) => [name, label])),
      hues: attributeHues(names),
      hasNewer: newer ? differ(marks, shownMarks({ ...annotations, suggestions: newer })) : false,
    };
  }, [page, schema, labels, suggested, stored, decisions, finished]);
}

/** An edit comes three times: unsaved, written and read back. Only the first gives a new value. */
function useDecided(open: OpenPage): Decided {
  const unsaved = useHistory((history) => history.unsaved);
  const latest = useMemo(() => afterUnsaved(open, open, unsaved), [open, unsaved]);
  const [kept, keep] = useState<Decided>(latest);
  const isSame = useMemo(
    () =>
      kept === latest ||
      (JSON.stringify(kept.finished) === JSON.stringify(latest.finished) &&
        sameDecisions(kept.decisions, latest.decisions)),
    [kept, latest],
  );
  if (!isSame) keep(latest);
  return kept;
}

function differ(a: readonly Mark[], b: readonly Mark[]): boolean {
  return a.length !== b.length || a.some(({ key }, nth) => key !== b[nth].key);
}
