import type { ReactNode } from 'react';
import { useText } from '../i18n/index.ts';
import { Empty } from '../ui/Empty.tsx';

export function NoModel(): ReactNode {
  const text = useText();
  return (
    <Empty
      title={text({ en: 'No model yet', ja: 'まだモデルがありません' })}
      advice={text({
        en: 'Press Train to make one from the labelled pages, or drop a model file in this window.',
        ja: '「学習」を押してラベル付きページから作るか、モデルファイルをこのウィンドウにドロップしてください。',
      })}
    />
  );
}
