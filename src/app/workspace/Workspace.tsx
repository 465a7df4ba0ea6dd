import type { ReactNode } from 'react';
import type { Category } from '../../jobs/store.ts';
import { AttributesView } from '../attributes/AttributesView.tsx';
import { CheckView } from '../check/CheckView.tsx';
import { CompareView } from '../compare/CompareView.tsx';
import { RapidView } from '../rapid/RapidView.tsx';
import { SearchView } from '../search/SearchView.tsx';
import { TableView } from '../table/TableView.tsx';
import { useDialogs } from '../dialogs.ts';
import { ImportModelDialog } from '../model-import/ImportModelDialog.tsx';
import { ModelsView } from '../models/ModelsView.tsx';
import { TrainDialog } from '../models/TrainDialog.tsx';
import type { Route } from '../route.ts';
import { ScoresView } from '../scores/ScoresView.tsx';
import { SubmissionDialog } from '../submission/SubmissionDialog.tsx';
import { DeleteCategoryDialog } from './DeleteCategoryDialog.tsx';
import { Header } from './Header.tsx';
import { PagesView } from './PagesView.tsx';
import { useCurrentModel, usePages, usePredictedIds } from './queries.ts';
import { SetAsideView } from './SetAsideView.tsx';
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
  const predicted = usePredictedIds(name, model?.id);
  if (!pages || model === undefined) return <div />;
  const props = { category, route, pages, model };

  return (
    <div className={styles.workspace}>
      <title>{`${name} – Shinra Studio`}</title>
      <Header {...{ category, categories, route, pages, model, predicted }} />
      {route.view === 'pages' && (
        <PagesView category={name} pageId={route.pageId} {...{ pages, model, predicted }} />
      )}
      {route.view === 'table' && <TableView {...props} />}
      {route.view === 'search' && <SearchView {...props} />}
      {route.view === 'rapid' && <RapidView {...props} />}
      {route.view === 'check' && <CheckView {...props} />}
      {route.view === 'compare' && <CompareView {...props} />}
      {route.view === 'attributes' && <AttributesView {...props} />}
      {route.view === 'scores' && <ScoresView {...props} />}
      {route.view === 'models' && (
        <main className="view">
          <ModelsView category={name} current={model} />
        </main>
      )}
      {route.view === 'set-aside' && (
        <main className="view">
          <SetAsideView category={name} pages={pages} />
        </main>
      )}
      {dialog === 'train' && <TrainDialog category={category} pages={pages} />}
      {dialog === 'import-model' && <ImportModelDialog category={category} />}
      {dialog === 'delete-category' && <DeleteCategoryDialog category={name} pages={pages} />}
      {dialog === 'submission' && <SubmissionDialog {...props} />}
    </div>
  );
}
