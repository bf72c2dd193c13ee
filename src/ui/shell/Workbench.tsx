import { lazy, type ReactNode } from 'react';
import type { Lesson } from '../../protocol/lesson';
import { ProgressMeter } from '../controls/ProgressMeter';
import { EditorPane } from '../editor/EditorPane';
import { LessonPane } from '../guide/LessonPane';
import { passedSteps } from '../saving/bookmark';
import { useShortcuts } from '../shortcuts';
import { useLab } from '../store';
import { TerminalPane } from '../terminal/TerminalPane';
import { Clock } from './Clock';
import { Deferred } from './Deferred';
import { Header } from './Header';
import { Layout } from './Layout';
import { Notices } from './Notices';
import { StartOver } from './StartOver';

const DiagramPane = lazy(() => import('../diagram/DiagramPane'));

function Title({ lesson }: { lesson: Lesson }): ReactNode {
  const passed = useLab(({ progress }) => passedSteps(lesson, progress).length);
  return (
    <>
      <h1>{lesson.title}</h1>
      <ProgressMeter passed={passed} total={lesson.scored.length} />
    </>
  );
}

export function Workbench({ lesson }: { lesson: Lesson }): ReactNode {
  useShortcuts();
  const hasSteps = lesson.steps.length > 0;
  return (
    <div className="app">
      <Header title={<Title lesson={lesson} />}>
        <Clock />
        {!hasSteps && <StartOver lessonId={lesson.id} />}
      </Header>
      <main className="workbench">
        <Notices />
        <Layout
          lesson={hasSteps && <LessonPane lesson={lesson} />}
          editor={<EditorPane />}
          diagram={
            <section className="pane" aria-label="Cluster diagram">
              <Deferred what="diagram">
                <DiagramPane />
              </Deferred>
            </section>
          }
          terminal={<TerminalPane />}
        />
      </main>
    </div>
  );
}
