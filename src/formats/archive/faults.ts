import { UserError } from '../../corpus/problem.ts';

/** What came before the cut is sound. */
export class TruncatedError extends UserError {
  constructor() {
    super({
      en: 'The archive ends early: its download or copy was cut short. Get it again and add it; what has been imported will not be added twice.',
      ja: 'アーカイブが途中で終わっています。ダウンロードかコピーが中断されたようです。取得し直して追加してください。読み込み済みの分は重複しません。',
    });
  }
}

/** Nothing that came out of the archive can be trusted. */
export class DamagedError extends UserError {
  constructor(format: string) {
    super({
      en: `This is not a sound ${format} file: it is damaged, or of another kind than its name says. Download it again.`,
      ja: `正しい ${format} ファイルではありません。壊れているか、拡張子と中身が異なります。ダウンロードし直してください。`,
    });
  }
}
