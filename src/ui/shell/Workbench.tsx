import { lazy, type ReactNode, Suspense } from 'react';
import type { Lesson } from '../../protocol/lesson';
import { ProgressMeter } from '../controls/ProgressMeter';
import { useDialog } from '../dialogs/state';
import { useDrawer } from '../drawer/state';
import { useFileDrop } from '../editor/transfer';
import { EditorPane } from '../editor/EditorPane';
import { LessonPane } from '../guide/LessonPane';
import { useMedia } from '../media';
import { stepAt } from '../navigation';
import { PANE_SET, WIDE } from '../panes';
import { passedSteps } from '../saving/bookmark';
import { useShortcuts } from '../shortcuts';
import { isPresenting, useLab } from '../store';
import { TerminalPane } from '../terminal/TerminalPane';
import { Deferred } from './Deferred';
import { Header } from './Header';
import { LastCommand } from './LastCommand';
import { EditorAndDiagram, Layout, type Panes } from './Layout';
import { Notices } from './Notices';
import { useShownPanes } from './shown-panes';
import { TabbedLayout } from './TabbedLayout';
import { Toolbar } from './Toolbar';

const DiagramPane = lazy(() => import('../diagram/DiagramPane'));
const Drawer = lazy(() => import('../drawer/Drawer'));
const Dialogs = lazy(() => import('../dialogs/Dialogs'));
const Stage = lazy(() => import('../presenter/Stage'));

function Title({ lesson }: { lesson: Lesson }): ReactNode {
  const passed = useLab(({ progress }) => passedSteps(lesson, progress).length);
  // On a step that is not scored, the meter could not move, so it is hidden.
  const counting = useLab((state) => PANE_SET === 'all' && stepAt(state)?.scored !== false);
  return (
    <>
      <h1 lang={lesson.lang}>{lesson.title}</h1>{' '}
      {counting && <ProgressMeter passed={passed} total={lesson.scored.length} />}
    </>
  );
}

function Diagram({ small }: { small?: boolean }): ReactNode {
  return (
    <section className="pane" aria-label="Cluster diagram">
      <Deferred what="diagram">
        <DiagramPane small={small} />
      </Deferred>
    </section>
  );
}

function Arrangement({ lesson }: { lesson: Lesson }): ReactNode {
  const wide = useMedia(WIDE);
  const presenting = useLab(isPresenting);
  const drawerOpen = useDrawer(({ pane }) => pane !== null);
  const shown = useShownPanes();
  const panes: Panes = {
    lesson: lesson.steps.length > 0 && <LessonPane lesson={lesson} />,
    editor: shown.includes('editor') && <EditorPane />,
    diagram: <Diagram />,
    terminal: shown.includes('terminal') && <TerminalPane />,
    drawer: drawerOpen && (
      <Deferred what="drawer">
        <Drawer />
      </Deferred>
    ),
  };
  if (PANE_SET !== 'all')
    return (
      <>
        {PANE_SET === 'editor' ? <EditorAndDiagram {...panes} stacked={!wide} /> : panes.diagram}
        <LastCommand />
      </>
    );
  if (presenting)
    return (
      <Deferred what="presentation">
        <Stage {...panes} />
      </Deferred>
    );
  return wide ? <Layout {...panes} /> : <TabbedLayout {...panes} smallDiagram={<Diagram small />} />;
}

export function Workbench({ lesson, beforeTitle }: { lesson: Lesson; beforeTitle?: ReactNode }): ReactNode {
  useShortcuts();
  const dialog = useDialog();
  const dropping = useFileDrop();
  const started = useLab(({ clock }) => clock !== null);
  return (
    <div className="app" data-dropping={dropping} data-started={started}>
      <Header
        title={
          <>
            {beforeTitle}
            <Title lesson={lesson} />
          </>
        }
      >
        <Toolbar lesson={lesson} />
      </Header>
      <main className="workbench">
        <Notices />
        <Arrangement lesson={lesson} />
      </main>
      <Suspense>{dialog && <Dialogs name={dialog} />}</Suspense>
    </div>
  );
}
