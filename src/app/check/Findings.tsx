import { useMemo, useState, type ReactNode } from 'react';
import { spanKey, type Span } from '../../corpus/span.ts';
import { attributesInUse, labelOf } from '../../jobs/attributes.ts';
import { fitsPage, type PageFinding } from '../../jobs/audit/page-finding.ts';
import type { Category } from '../../jobs/store.ts';
import { FINDING_KINDS } from '../../review/findings.ts';
import { settle } from '../../review/settle.ts';
import { openCommand, stepCommands, touches, useListHistory } from '../deciding/commands.ts';
import shared from '../deciding/deciding.module.css';
import { ListToolbar } from '../deciding/ListToolbar.tsx';
import { LongList } from '../deciding/LongList.tsx';
import { usePagesAtHand } from '../deciding/use-pages.ts';
import { useText } from '../i18n/index.ts';
import { CommandButton } from '../review/CommandButton.tsx';
import type { Command } from '../review/commands.ts';
import { perform } from '../review/history.ts';
import { navigate, type Route } from '../route.ts';
import { Empty } from '../ui/Empty.tsx';
import { formatCount } from '../ui/format.ts';
import styles from './check.module.css';
import { Filter } from './Filter.tsx';
import { FindingDetail, FindingRow, KIND_NAMES } from './Finding.tsx';
import { useFindingStates } from './use-check.ts';

interface Props {
  readonly category: Category;
  readonly route: Route;
  readonly all: readonly PageFinding[];
}

const ROW_HEIGHT = 58;
const READ_AHEAD = 6;
const OUTDATED = {
  en: 'This page or its labels have changed since the check. Check again.',
  ja: '点検のあとで、このページかラベルが変わりました。もう一度点検してください。',
};

const placeOf = ({ label, proposal }: PageFinding): Span => (label ?? proposal)!;

export function Findings({ category, route, all }: Props): ReactNode {
  const text = useText();
  const { kind = '', attribute = '', span } = route.params ?? {};
  const states = useFindingStates(category.name, all);
  const findings = useMemo(
    () =>
      all.filter(
        (found) =>
          (!kind || found.kind === kind) &&
          (!attribute || [found.label?.attribute, found.proposal?.attribute].includes(attribute)),
      ),
    [all, kind, attribute],
  );
  const [chosen, choose] = useState(() =>
    all.find((found) => found.pageId === route.pageId && spanKey(placeOf(found)) === span),
  );
  const isOpen = (found: PageFinding): boolean => states?.get(found) === 'open';
  const at =
    chosen && findings.includes(chosen)
      ? findings.indexOf(chosen)
      : Math.max(findings.findIndex(isOpen), 0);
  const current = states && findings.at(at);

  const { pageOf, reviewed, failure } = usePagesAtHand(
    category,
    findings.slice(at, at + READ_AHEAD).map(({ pageId }) => pageId),
  );
  const page = current && pageOf(current.pageId);
  const fits = current && page && reviewed && fitsPage(current, category, page, reviewed);

  const decide = (
    keep: 'label' | 'proposal',
    drop: typeof keep,
  ): Pick<Command, 'enabled' | 'run'> => ({
    enabled: Boolean(fits),
    run() {
      const ruling = { keep: [current![keep]], drop: [current![drop]] };
      perform({ category: category.name, pageId: current!.pageId }, settle(reviewed!, ruling));
      choose(findings.slice(at + 1).find(isOpen) ?? current);
    },
  });
  const history = useListHistory(route, (step) => {
    const changed = findings.find(
      ({ pageId, label, proposal }) => pageId === step.pageId && touches(step, label, proposal),
    );
    choose(changed);
    return changed !== undefined;
  });
  const commands = {
    fix: { name: { en: 'Fix', ja: '修正する' }, keys: ['A'], ...decide('proposal', 'label') },
    dismiss: {
      name: { en: 'Dismiss', ja: 'このままにする' },
      keys: ['R'],
      ...decide('label', 'proposal'),
    },
    ...stepCommands(
      {
        next: { en: 'Next finding', ja: '次の指摘' },
        previous: { en: 'Previous finding', ja: '前の指摘' },
      },
      {
        next: at + 1 < findings.length && (() => choose(findings[at + 1])),
        previous: at > 0 && (() => choose(findings[at - 1])),
      },
    ),
    open: openCommand(route, current && { pageId: current.pageId, span: placeOf(current) }),
    ...history,
  };

  const filterBy = (change: Record<string, string>): void =>
    navigate({ ...route, pageId: undefined, params: { kind, attribute, ...change } });
  const [open, fixed, dismissed] = ['open', 'fixed', 'dismissed'].map((state) =>
    formatCount(findings.filter((found) => states?.get(found) === state).length),
  );

  return (
    <>
      <ListToolbar commands={commands}>
        <Filter
          label={text({ en: 'Kind', ja: '種類' })}
          all={text({ en: 'All kinds', ja: 'すべての種類' })}
          options={FINDING_KINDS.map((name) => [name, text(KIND_NAMES[name])])}
          value={kind}
          onChange={(kind) => filterBy({ kind })}
        />
        <Filter
          label={text({ en: 'Attribute', ja: '属性' })}
          all={text({ en: 'All attributes', ja: 'すべての属性' })}
          options={attributesInUse(category).map((known) => [known.name, labelOf(known)])}
          value={attribute}
          onChange={(attribute) => filterBy({ attribute })}
        />
        <span className="muted">
          {text({
            en: `${open} open · ${fixed} fixed · ${dismissed} dismissed`,
            ja: `未対応 ${open} · 修正済み ${fixed} · そのまま ${dismissed}`,
          })}
        </span>
      </ListToolbar>
      {findings.length === 0 && (
        <Empty
          title={text({ en: 'No findings', ja: '指摘はありません' })}
          advice={text(
            all.length > 0
              ? {
                  en: 'Choose another kind or attribute.',
                  ja: 'ほかの種類や属性を選んでください。',
                }
              : {
                  en: 'The model agrees with every label that nobody has decided on. Check again when you have added labels.',
                  ja: '未確認のラベルはすべてモデルと一致しました。ラベルを追加したら、もう一度点検してください。',
                },
          )}
        />
      )}
      {current && (
        <div className={styles.panes}>
          <LongList
            label={text({ en: 'Findings', ja: '指摘' })}
            items={findings}
            rowHeight={ROW_HEIGHT}
            current={at}
          >
            {(finding) => (
              <button
                className={shared.row}
                aria-current={finding === current}
                onClick={() => choose(finding)}
              >
                <FindingRow {...{ category, finding }} state={states.get(finding)!} />
              </button>
            )}
          </LongList>
          <FindingDetail
            {...{ category, page }}
            finding={current}
            state={states.get(current)!}
            problem={fits === false ? OUTDATED : failure}
          >
            <CommandButton command={commands.fix} primary />
            <CommandButton command={commands.dismiss} />
            <CommandButton command={commands.open} />
          </FindingDetail>
        </div>
      )}
    </>
  );
}
