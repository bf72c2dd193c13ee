import './theme.css';
import './base.css';
import { type ReactNode, startTransition, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { startOffline } from '../offline/register';
import { fetchCatalogue, fetchLesson, NotFound } from './catalogue';
import { startBridge } from './embedding/bridge';
import { messageOf } from './notices';
import { startLesson } from './start';
import { ErrorBoundary } from './shell/ErrorBoundary';
import { ProblemPage } from './shell/ProblemPage';
import { Workbench } from './shell/Workbench';
import { useLab } from './store';
import { startTheme } from './theme';
import { IS_FRAMED, OPTIONS } from './url';

async function loadPage(): Promise<ReactNode> {
  try {
    if (OPTIONS.assignment !== undefined) return await (await import('./assignment/page')).loadAssignment();
    if (OPTIONS.page !== undefined) return await (await import('./instructor/pages')).loadInstructorsPage(OPTIONS.page);
    if (OPTIONS.lesson === undefined) {
      const [{ Home }, lessons] = await Promise.all([import('./home/Home'), fetchCatalogue()]);
      return <Home lessons={lessons} />;
    }
    return <Workbench lesson={await startLesson(fetchLesson(OPTIONS.lesson, OPTIONS))} />;
  } catch (error) {
    useLab.setState({ status: 'failed', failure: messageOf(error) });
    const title = error instanceof NotFound ? 'No such lesson' : 'The lab could not load';
    return <ProblemPage title={title} detail={messageOf(error)} />;
  }
}

// In an old browser or a strict sandbox, the page's own script has said why the lab cannot start.
if (document.getElementById('obstacle')!.hidden) {
  startTheme();
  const loading = loadPage();
  if (IS_FRAMED) startBridge(loading);
  void loading.then((page) => {
    const root = createRoot(document.getElementById('root')!);
    // A transition renders in slices. The browser needs the gaps between them to get the worker going.
    startTransition(() =>
      root.render(
        <StrictMode>
          <ErrorBoundary fallback={(reason) => <ProblemPage title="The page has stopped" detail={reason} />}>
            {page}
          </ErrorBoundary>
        </StrictMode>,
      ),
    );
    startOffline();
  });
}
