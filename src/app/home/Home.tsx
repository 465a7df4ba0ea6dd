import type { ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { NewCategoryButton } from '../attributes/NewCategoryButton.tsx';
import { AddButtons } from '../files/AddButtons.tsx';
import { useText } from '../i18n/index.ts';
import { openSample } from '../jobs/prediction.ts';
import { useIsBusy } from '../jobs/state.ts';
import logo from '../logo.svg';
import { href } from '../route.ts';
import styles from './Home.module.css';

const STEPS = [
  {
    title: { en: 'Import', ja: '読み込む' },
    detail: { en: 'Labels and pages, as SHINRA gives them', ja: '森羅の配布データをそのまま' },
  },
  {
    title: { en: 'Train', ja: '学習する' },
    detail: { en: 'A BERT, or lite with no download', ja: 'BERT、またはダウンロード不要の lite' },
  },
  {
    title: { en: 'Review', ja: '確認する' },
    detail: { en: 'Accept, reject and fix suggestions', ja: '候補を採用・却下・修正' },
  },
  {
    title: { en: 'Submit', ja: '提出する' },
    detail: { en: 'A file with exact offsets', ja: '正確なオフセット付きのファイル' },
  },
];

export function Home({ categories }: { readonly categories: readonly Category[] }): ReactNode {
  const text = useText();
  const isBusy = useIsBusy('prediction');
  return (
    <main className={styles.home}>
      <header>
        <h1>
          <img src={logo} alt="" />
          Shinra Studio
        </h1>
        <p>
          {text({
            en: 'Extract attribute values from Japanese Wikipedia for the SHINRA task. Train a tagger, review what it finds and download a submission, all in this browser. Your files never leave your machine.',
            ja: '森羅タスクのために、日本語 Wikipedia から属性値を抽出します。モデルの学習から候補の確認、提出ファイルの作成まで、すべてこのブラウザの中で行います。ファイルが外部に送られることはありません。',
          })}
        </p>
      </header>

      {categories.length > 0 && (
        <nav className={styles.categories} aria-label={text({ en: 'Categories', ja: 'カテゴリ' })}>
          <h2>{text({ en: 'Continue with', ja: '作業を続ける' })}</h2>
          {categories.map((category) => (
            <a key={category.name} className="button" href={href({ category: category.name })}>
              {labelOf(category)}
            </a>
          ))}
        </nav>
      )}

      <section className={styles.dropZone}>
        <svg viewBox="0 0 24 24" aria-hidden>
          <path d="M12 4v11m-4-4 4 4 4-4M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3" />
        </svg>
        <h2>{text({ en: 'Drop SHINRA files here', ja: '森羅のファイルをここにドロップ' })}</h2>
        <p className="muted">
          {text({
            en: 'Archives, folders or loose files, in any order: the _dist.json labels, and pages as HTML, plain text or tokens. Wikipedia dumps, result files, models and backups work too.',
            ja: '圧縮ファイル・フォルダ・個別のファイルのどれでも、順番は問いません。_dist.json のラベルとページ（HTML・テキスト・トークン）のほか、Wikipedia のダンプ、結果ファイル、モデル、バックアップも読み込めます。',
          })}
        </p>
        <div>
          <AddButtons />
          <NewCategoryButton />
        </div>
      </section>

      <section className={styles.sample}>
        <div>
          <h2>{text({ en: 'No files at hand?', ja: 'ファイルが手元になくても試せます' })}</h2>
          <p className="muted">
            {text({
              en: 'Try it on invented, model-labelled articles, with no download.',
              ja: 'モデルがラベルを付けた架空の記事です。ダウンロードは不要です。',
            })}
          </p>
        </div>
        <button className="button primary" disabled={isBusy} onClick={() => void openSample()}>
          {text({ en: 'Open the sample', ja: 'サンプルを開く' })}
        </button>
      </section>

      <ol className={styles.steps}>
        {STEPS.map(({ title, detail }) => (
          <li key={title.en}>
            <strong>{text(title)}</strong>
            <p className="muted">{text(detail)}</p>
          </li>
        ))}
      </ol>

      <p className="muted">
        {text({
          en: 'This is not an official SHINRA tool. The task and its labels are the work of the SHINRA project at RIKEN AIP, and its articles are from Japanese Wikipedia.',
          ja: '森羅の公式ツールではありません。タスクとラベルは理化学研究所 AIP の森羅プロジェクトによるもので、記事は日本語版 Wikipedia に由来します。',
        })}
      </p>
    </main>
  );
}
