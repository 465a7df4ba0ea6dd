import { useLiveQuery } from 'dexie-react-hooks';
import type { Message } from '../../corpus/problem.ts';
import type { ResultSet } from '../../jobs/store.ts';
import type { Manifest } from '../../model/manifest.ts';
import { under } from '../../storage/database.ts';
import { GOLD, REVIEW } from '../../storage/label-sets.ts';
import { startJob } from '../jobs/state.ts';
import { shortName } from '../models/describe.ts';
import { store } from '../store.ts';
import { formatDate } from '../ui/format.ts';

export interface LabelSet {
  readonly id: string;
  readonly kind: 'people' | 'model' | 'result';
  readonly name: Message;
}

export type Side = 'a' | 'b';
export const SIDES = ['a', 'b'] as const;
export type Sides = Record<Side, LabelSet>;

const PEOPLES: LabelSet[] = [
  { id: GOLD, kind: 'people', name: { en: 'Imported labels', ja: '取り込んだラベル' } },
  {
    id: REVIEW,
    kind: 'people',
    name: {
      en: 'My review (corrected labels, pages done)',
      ja: '自分の確認結果（修正後のラベルと完了ページ）',
    },
  },
];

/** Every set that the category has. Undefined while they load. */
export function useLabelSets(category: string): readonly LabelSet[] | undefined {
  return useLiveQuery(async () => {
    const models = await store.models(category);
    const results = await under(store.db.results, category).toArray();
    return [
      ...PEOPLES,
      ...models.map(({ manifest }) => modelSet(manifest)),
      ...results.map(resultSet),
    ];
  }, [category]);
}

/** The two that the address names. Otherwise one's own review and a result set, a model or the gold. */
export function chooseSides(
  sets: readonly LabelSet[],
  params: Readonly<Record<string, string>> = {},
  model: Manifest | null,
): Sides {
  const byId = (id: string | undefined): LabelSet | undefined => sets.find((set) => set.id === id);
  const [gold, review] = PEOPLES;
  const other = sets.find(({ kind }) => kind === 'result') ?? byId(model?.id);
  return { a: byId(params.a) ?? (other ? review : gold), b: byId(params.b) ?? other ?? review };
}

export function predictWith(
  category: string,
  model: LabelSet,
  ids: readonly string[],
): Promise<void> {
  const title = { en: `Predicting with ${model.name.en}`, ja: `${model.name.ja} で予測` };
  return startJob('prediction', title, (run) =>
    run('predictWithModel', { category, modelId: model.id, ids }),
  );
}

function modelSet({ id, encoder, createdAt }: Manifest): LabelSet {
  const name = (language: keyof Message): string =>
    `${shortName(encoder)} (${formatDate(createdAt, language)})`;
  return { id, kind: 'model', name: { en: name('en'), ja: name('ja') } };
}

function resultSet({ id, name }: ResultSet): LabelSet {
  return { id, kind: 'result', name: { en: name, ja: name } };
}

export const AGREEMENT = { en: 'Agreement (F1)', ja: '一致度（F1）' };

export const DIFFERENCE_NAMES = {
  missed: { en: 'Only in A', ja: 'A のみ' },
  spurious: { en: 'Only in B', ja: 'B のみ' },
  boundary: { en: 'Other boundary', ja: '範囲の違い' },
  attribute: { en: 'Other attribute', ja: '属性の違い' },
};
