import { useState, type ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { describeRuntime } from '../jobs/RuntimeBadge.tsx';
import { useJobs } from '../jobs/state.ts';
import { useTask } from '../jobs/use-task.ts';
import { Failure } from '../ui/Failure.tsx';
import { Figures } from '../ui/Figures.tsx';
import { formatCount } from '../ui/format.ts';
import { Section } from '../ui/Section.tsx';

const NO_BACKEND = {
  en: 'This device cannot run BERT. The lite model still works.',
  ja: 'この端末では BERT を実行できません。lite モデルは使えます。',
};

export function DeviceSection(): ReactNode {
  const text = useText();
  const [request, setRequest] = useState<object>();
  const { value: speeds, failure } = useTask('measureDevice', request);
  const isMeasuring = request !== undefined && !speeds && !failure;
  // Another job would take the cores that are being timed.
  const isBusy = useJobs(({ jobs }) => jobs.length > 0);
  return (
    <Section
      title={text({ en: 'This device', ja: 'この端末' })}
      intro={text({
        en: 'How many tokens a second BERT-base reads here. An article has one to two thousand. The faster of the GPU and the CPU is used.',
        ja: 'BERT-base が 1 秒に読めるトークン数です（1 記事は 1,000〜2,000 トークンほど）。GPU と CPU のうち速いほうを使います。',
      })}
      actions={
        <button className="button" disabled={isMeasuring || isBusy} onClick={() => setRequest({})}>
          {text(
            isMeasuring
              ? { en: 'Measuring…', ja: '計測中…' }
              : { en: 'Measure this device', ja: 'この端末を計測' },
          )}
        </button>
      }
    >
      <Failure cause={speeds?.length === 0 ? NO_BACKEND : failure} />
      {speeds && (
        <Figures
          figures={speeds.map((speed) => [
            text(describeRuntime(speed)),
            formatCount(Math.round(speed.tokensPerSecond)),
          ])}
        />
      )}
    </Section>
  );
}
