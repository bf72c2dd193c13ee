import './theme.css';
import './base.css';
import { type ReactNode, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { fetchCatalogue, fetchLesson, NotFound } from './catalogue';
import { Home } from './home/Home';
import { messageOf } from './notices';
import { openLesson } from './open';
import { ErrorBoundary } from './shell/ErrorBoundary';
import { ProblemPage } from './shell/ProblemPage';
import { Workbench } from './shell/Workbench';
import { startTheme } from './theme';
import { readOptions } from './url';

async function loadPage(): Promise<ReactNode> {
  const options = readOptions();
  try {
    if (options.lesson === undefined) return <Home lessons={await fetchCatalogue()} />;
    const lesson = await fetchLesson(options.lesson);
    openLesson(lesson);
    return <Workbench lesson={lesson} />;
  } catch (error) {
    const title = error instanceof NotFound ? 'No such lesson' : 'The lab could not load';
    return <ProblemPage title={title} detail={messageOf(error)} />;
  }
}

startTheme();
void loadPage().then((page) =>
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <ErrorBoundary fallback={(reason) => <ProblemPage title="The page has stopped" detail={reason} />}>
        {page}
      </ErrorBoundary>
    </StrictMode>,
  ),
);
