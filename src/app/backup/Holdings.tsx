import type { ReactNode } from 'react';
import type { Contents } from '../../storage/project.ts';
import { useLanguage, useText } from '../i18n/index.ts';
import { Figures } from '../ui/Figures.tsx';
import { formatCount, formatDate } from '../ui/format.ts';
import type { BackupState } from './use-backup-state.ts';

export interface ProjectProps {
  readonly contents: Contents;
  readonly state: BackupState;
}

/** What a project or a backup holds. */
export function Holdings({ contents }: Pick<ProjectProps, 'contents'>): ReactNode {
  const text = useText();
  const { categories, pages, decisions, finished, models } = contents;
  return (
    <>
      <Figures
        figures={[
          [text({ en: 'Categories', ja: 'カテゴリ' }), formatCount(categories.length)],
          [text({ en: 'Pages', ja: 'ページ' }), formatCount(pages)],
          [text({ en: 'Pages done', ja: '完了したページ' }), formatCount(finished)],
          [text({ en: 'Your corrections', ja: 'あなたの修正' }), formatCount(decisions)],
          [text({ en: 'Models', ja: 'モデル' }), formatCount(models)],
        ]}
      />
      <p className="muted">{categories.join(text({ en: ', ', ja: '、' }))}</p>
    </>
  );
}

/** Work that no backup holds is a warning only where it is about to go. */
export function LastBackup({
  state: { work, createdAt },
  isAtRisk,
}: Pick<ProjectProps, 'state'> & { readonly isAtRisk?: boolean }): ReactNode {
  const text = useText();
  const language = useLanguage();
  if (work === 'none') return null;
  const date = createdAt && formatDate(createdAt, language);
  const words = !date
    ? { en: 'No backup holds this work yet.', ja: 'この作業内容のバックアップはまだありません。' }
    : work === 'held'
      ? {
          en: `The backup of ${date} holds all this work.`,
          ja: `この作業内容はすべて、${date} のバックアップに含まれています。`,
        }
      : {
          en: `No backup holds the work since the one of ${date}.`,
          ja: `${date} のバックアップよりあとの作業内容は、まだバックアップされていません。`,
        };
  return (
    <p className={isAtRisk && work === 'unheld' ? 'notice warning' : 'notice'}>{text(words)}</p>
  );
}
