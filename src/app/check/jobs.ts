import type { Message } from '../../corpus/problem.ts';
import { saveFile } from '../files/save.ts';
import { showNote, startJob } from '../jobs/state.ts';
import { counted, formatCount } from '../ui/format.ts';

export const CHECKING: Message = { en: 'Checking the labels', ja: 'ラベルの点検' };

export function startCheck(category: string): Promise<void> {
  return startJob('training', CHECKING, async (run) => {
    const count = await run('checkGold', category);
    showNote({
      text: {
        en: `The labels of ${category} are checked: ${counted(count, 'finding')}.`,
        ja: `${category} のラベルを点検しました。指摘は ${formatCount(count)} 件です。`,
      },
    });
  });
}

export function downloadCorrections(category: string): Promise<void> {
  const title = { en: 'Listing the corrections', ja: '修正一覧の作成' };
  return startJob('files', title, async (run) => {
    const { count, file } = await run('listCorrections', category);
    if (count > 0) saveFile(file, `${category}_corrections.csv`);
    showNote({
      text:
        count > 0
          ? {
              en: `Downloaded ${counted(count, 'correction')}.`,
              ja: `修正 ${formatCount(count)} 件をダウンロードしました。`,
            }
          : {
              en: 'No imported label has been corrected yet.',
              ja: '取り込んだラベルへの修正はまだありません。',
            },
    });
  });
}
