// Plants errors in a corpus's labels, and counts how many "Check labels" ranks at the top. Example:
//   SHINRA_DATA=... node bench/check-labels.ts leads airport --share 0.1 --seeds 1,2,3
import { parseArgs } from 'node:util';
import { spanKey, type Span } from '../src/corpus/span.ts';
import { checkLabels } from '../src/jobs/audit/check-labels.ts';
import type { PageFinding } from '../src/jobs/audit/page-finding.ts';
import { FINDING_KINDS } from '../src/review/findings.ts';
import { benchControl, benchHost, openRealCorpus } from './harness.ts';
import { plantErrors, type Planted } from './planted-errors.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { share: { type: 'string', default: '0.1' }, seeds: { type: 'string', default: '1' } },
});

const keyOf = (span: Span | undefined): string | undefined => span && spanKey(span);

/** A finding that points at the wrong label, or that proposes the omitted one. */
function reveals({ pageId, label, proposal }: PageFinding, error: Planted): boolean {
  if (pageId !== error.pageId) return false;
  return error.wrong ? keyOf(label) === keyOf(error.wrong) : keyOf(proposal) === keyOf(error.truth);
}

for (const name of positionals) {
  const corpus = await openRealCorpus(name);
  const ids = await corpus.trainingIds();
  // Each error's rank is a multiple of the number planted, so that runs can be pooled.
  const errors: { kind: string; rank: number; isFixed: boolean }[] = [];
  let [labels, seconds] = [0, 0];
  const seeds = values.seeds.split(',').map(Number);
  for (const seed of seeds) {
    const { spoilt, planted } = await plantErrors(corpus, Number(values.share), seed);
    const start = process.cpuUsage();
    const check = await checkLabels(spoilt, ids, benchHost(), benchControl());
    seconds += process.cpuUsage(start).user / 1e6;
    labels += check.labels;
    for (const error of planted) {
      const at = check.findings.findIndex((finding) => reveals(finding, error));
      const { label, proposal } = check.findings[at] ?? {};
      const isFixed = keyOf(label) === keyOf(error.wrong) && keyOf(proposal) === keyOf(error.truth);
      errors.push({
        kind: error.kind,
        rank: at < 0 ? Infinity : (at + 1) / planted.length,
        isFixed,
      });
    }
  }

  console.log(
    `${name}: N = ${errors.length} errors among ${labels} labels in ${seeds.length} run(s), ${(seconds / seeds.length).toFixed(0)} s of CPU each`,
  );
  console.log('kind | planted | in top N/4 | in top N | in top 2N | listed | with the right fix');
  for (const kind of [...FINDING_KINDS, 'all']) {
    const own = errors.filter((error) => kind === 'all' || error.kind === kind);
    const within = [0.25, 1, 2, Number.MAX_VALUE].map(
      (limit) => own.filter(({ rank }) => rank <= limit).length,
    );
    const fixed = own.filter(({ isFixed }) => isFixed).length;
    console.log([kind, own.length, ...within, fixed].join(' | '));
  }
  const marked = errors.filter(({ kind }) => kind !== 'omission').length;
  console.log(
    `N labels read at random would show ${((errors.length * marked) / labels).toFixed(1)}`,
  );
}
