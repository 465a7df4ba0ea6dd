import { useLiveQuery } from 'dexie-react-hooks';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { messageOf } from '../corpus/problem.ts';
import styles from './App.module.css';
import { Refusal } from './Refusal.tsx';
import { store, useStore } from './store.ts';
import { useDialogs } from './dialogs.ts';
import { DropTarget } from './files/DropTarget.tsx';
import { ReportDialog } from './files/ReportDialog.tsx';
import { Home } from './home/Home.tsx';
import { useLanguage, useText } from './i18n/index.ts';
import { StatusBar } from './jobs/StatusBar.tsx';
import { href, useRoute, type Route } from './route.ts';
import { Empty } from './ui/Empty.tsx';

const Workspace = lazy(async () => ({
  default: (await import('./workspace/Workspace.tsx')).Workspace,
}));

export function App(): ReactNode {
  const language = useLanguage();
  const route = useRoute();
  const report = useDialogs(({ reports }) => reports[0]);
  const reportsLeft = useDialogs(({ reports }) => reports.length);
  const { refusal } = useStore();
  useEffect(() => {
    document.documentElement.lang = language;
  }, [language]);

  if (!isSecureContext) return <NeedsSecureContext />;
  if (refusal) return <Refusal cause={refusal} />;
  return (
    <div className={styles.app}>
      <ErrorBoundary FallbackComponent={Crash} resetKeys={[route]}>
        <Screen route={route} />
      </ErrorBoundary>
      <StatusBar />
      <DropTarget />
      {report && <ReportDialog key={reportsLeft} report={report} />}
    </div>
  );
}

function Screen({ route }: { readonly route: Route }): ReactNode {
  const categories = useLiveQuery(() => store.categories());
  if (!categories) return <div />;
  const category = categories.find(({ name }) => name === route.category);
  if (!category) return <Home categories={categories} />;
  return (
    <Suspense fallback={<div />}>
      <Workspace key={category.name} category={category} categories={categories} route={route} />
    </Suspense>
  );
}

function Crash({ error }: { readonly error: unknown }): ReactNode {
  const text = useText();
  return (
    <Empty
      title={text({ en: 'This screen could not be shown', ja: 'この画面を表示できません' })}
      advice={text(messageOf(error))}
    >
      <button className="button primary" onClick={() => location.reload()}>
        {text({ en: 'Reload', ja: '再読み込み' })}
      </button>
      <a className="button" href={href({})}>
        {text({ en: 'Go to the first screen', ja: '最初の画面へ' })}
      </a>
    </Empty>
  );
}

function NeedsSecureContext(): ReactNode {
  const text = useText();
  return (
    <Empty
      title={text({
        en: 'Open this app over HTTPS or on localhost',
        ja: 'HTTPS または localhost で開いてください',
      })}
      advice={text({
        en: 'At other addresses, browsers withhold the storage and threads that it needs.',
        ja: 'それ以外のアドレスでは、必要なストレージとスレッドをブラウザが使わせません。',
      })}
    />
  );
}
