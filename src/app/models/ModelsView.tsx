import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactNode } from 'react';
import { openDialog } from '../dialogs.ts';
import { useText } from '../i18n/index.ts';
import { Curves } from '../jobs/Curves.tsx';
import { useTraining } from '../jobs/training.ts';
import { store } from '../store.ts';
import { Section } from '../ui/Section.tsx';
import { Comparison } from './Comparison.tsx';
import { DeviceSection } from './DeviceSection.tsx';
import { ModelCard } from './ModelCard.tsx';
import styles from './models.module.css';
import { NoModel } from './NoModel.tsx';
import type { ViewProps } from '../workspace/view-props.ts';

export function ModelsView({ category: { name: category }, model: current }: ViewProps): ReactNode {
  const text = useText();
  const models = useLiveQuery(() => store.models(category), [category]);
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const scored = models?.map(({ manifest }) => manifest).filter(({ heldOut }) => heldOut) ?? [];
  const [newer, older] = scored.filter(({ id }) => ticked.includes(id));
  // A third tick takes the place of the first.
  const toggle = (id: string): void =>
    setTicked(
      ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked.slice(-1), id],
    );
  return (
    <main className="view">
      <LatestTraining category={category} />
      <Section
        title={text({ en: 'Models', ja: 'モデル' })}
        intro={text({
          en: 'The current model gives the suggestions and the submission. A model file works in the terminal too.',
          ja: '候補と提出ファイルには現在のモデルを使います。モデルファイルはターミナルでもそのまま使えます。',
        })}
        actions={
          <button className="button" onClick={() => openDialog('import-model')}>
            {text({ en: 'Import a model', ja: 'モデルを読み込む' })}
          </button>
        }
      >
        {models?.length === 0 && <NoModel />}
        <div className={styles.cards}>
          {models?.map((model) => {
            const { id, heldOut } = model.manifest;
            return (
              <ModelCard key={id} model={model} isCurrent={id === current?.id}>
                {heldOut && scored.length > 1 && (
                  <label className={styles.compare}>
                    <input
                      type="checkbox"
                      checked={ticked.includes(id)}
                      onChange={() => toggle(id)}
                    />
                    {text({ en: 'Compare', ja: '比較' })}
                  </label>
                )}
              </ModelCard>
            );
          })}
        </div>
      </Section>
      {older && <Comparison key={older.id + newer.id} a={older} b={newer} />}
      <DeviceSection />
    </main>
  );
}

function LatestTraining({ category }: { readonly category: string }): ReactNode {
  const text = useText();
  const learnt = useTraining((training) => training.learnt);
  if (learnt?.category !== category || learnt.curve.length === 0) return null;
  return (
    <Section title={text({ en: 'Latest training', ja: '直近の学習' })}>
      <Curves curve={learnt.curve} />
    </Section>
  );
}
