import { Suspense, type ReactNode } from 'react';
import { labelOf } from '../../jobs/attributes.ts';
import type { Category } from '../../jobs/store.ts';
import { useDialogs } from '../dialogs.ts';
import { ImportModelDialog } from '../model-import/ImportModelDialog.tsx';
import { TrainDialog } from '../models/TrainDialog.tsx';
import type { Route } from '../route.ts';
import { ExportDialog } from '../submission/ExportDialog.tsx';
import { SubmissionDialog } from '../submission/SubmissionDialog.tsx';
import { DeleteCategoryDialog } from './DeleteCategoryDialog.tsx';
import { Header } from './Header.tsx';
import { PagesView } from './PagesView.tsx';
import { useCurrentModel, usePages } from './queries.ts';
import { VIEW_COMPONENTS } from './views.ts';
import styles from './Workspace.module.css';

interface Props {
  readonly category: Category;
  readonly categories: readonly Category[];
  readonly route: Route;
}

/** One category: its pages, models and scores. */
export function Workspace({ category, categories, route }: Props): ReactNode {
  const { name } = category;
  const dialog = useDialogs(({ open, reports }) => (reports.length === 0 ? open : undefined));
  const pages = usePages(name);
  const model = useCurrentModel(name);
  if (!pages || model === undefined) return <div />;
  const View = route.view === 'pages' ? undefined : VIEW_COMPONENTS[route.view];
  const props = { category, route, pages, model };

  return (
    <div className={styles.workspace}>
      <title>{`${labelOf(category)} – Shinra Studio`}</title>
      <Header {...{ category, categories, route, pages, model }} />
      <Suspense key={route.view} fallback={<main aria-busy />}>
        {View ? <View {...props} /> : <PagesView {...props} />}
      </Suspense>
      {dialog === 'train' && <TrainDialog category={category} pages={pages} />}
      {dialog === 'import-model' && <ImportModelDialog category={category} />}
      {dialog === 'delete-category' && <DeleteCategoryDialog {...props} />}
      {dialog === 'export' && <ExportDialog {...props} />}
      {dialog === 'submission' && <SubmissionDialog {...props} />}
    </div>
  );
}
