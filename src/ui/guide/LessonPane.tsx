import './lesson.css';
import { ChevronDown, Flag, ListTree } from 'lucide-react';
import { type KeyboardEvent, lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { parseDrillId } from '../../drills/id';
import type { Lesson, Step } from '../../protocol/lesson';
import { canBePassed, progressOf } from '../../protocol/steps';
import { ActionButton } from '../controls/ActionButton';
import { Button } from '../controls/Button';
import { goToStep, stepAt } from '../navigation';
import { ErrorBoundary } from '../shell/ErrorBoundary';
import { useLab } from '../store';
import { OPTIONS } from '../url';
import { Finish } from './Finish';
import { Outline } from './Outline';
import { Readiness } from './Readiness';
import { positionOf, sittingOf } from './sittings';
import { StepView } from './StepView';
import { TaskChip } from './TaskStatus';

const TimeTaken = lazy(() => import('../exam/TimeTaken'));

type View = 'step' | 'outline' | 'finish';

const DRILL = { title: 'Incident', restart: 'Restart drill' };
const EXAM = { title: 'Exam', restart: 'Restart task' };

export function LessonPane({ lesson }: { lesson: Lesson }): ReactNode {
  const step = useLab((state) => stepAt(state)!);
  const done = useLab(({ progress }) => !canBePassed(step) || progressOf(progress, step.id).passed === true);
  const outlineButton = useRef<HTMLButtonElement>(null);
  const [shown, setShown] = useState<{ step: Step; view: View }>({ step, view: 'step' });
  if (shown.step !== step) setShown({ step, view: 'step' });
  const { view } = shown;
  const setView = (next: View): void => setShown({ step, view: next });
  const position = positionOf(lesson, step);
  const sitting = sittingOf(lesson, step);
  const forward = `icon-after ${done && view !== 'finish' ? 'primary' : ''}`;

  const practice = step.exam ? EXAM : parseDrillId(lesson.id) && DRILL;
  // On its own, a drill or an exam task leads on from its debrief.
  const leadsOn = !practice || OPTIONS.assignment !== undefined;

  function choose(chosen: Step): void {
    setView('step');
    goToStep(chosen);
    outlineButton.current?.focus({ preventScroll: true });
  }

  function onKeyDown({ key }: KeyboardEvent): void {
    if (key === 'Escape' && view === 'outline' && !document.querySelector('dialog[open]')) choose(step);
  }

  return (
    <section className="pane lesson" aria-label="Lesson" onKeyDown={onKeyDown}>
      <div className="pane-bar">
        {practice ? (
          <p className="pane-title">{practice.title}</p>
        ) : (
          <button
            ref={outlineButton}
            type="button"
            className="button quiet small outline-toggle"
            aria-expanded={view === 'outline'}
            onClick={() => setView(view === 'outline' ? 'step' : 'outline')}
          >
            <ListTree aria-hidden />
            <span className="visually-hidden">Outline: </span>
            {position}
            <ChevronDown aria-hidden />
          </button>
        )}
        {step.exam && (
          <ErrorBoundary fallback={() => null}>
            <Suspense>
              <TimeTaken lessonId={lesson.id} step={step} />
            </Suspense>
          </ErrorBoundary>
        )}
        <ActionButton
          action="resetStep"
          {...(practice && { label: practice.restart })}
          className="quiet small"
          title="Put the cluster and files as they are at the start of this step. You can undo it."
        />
      </div>
      <span className="visually-hidden" aria-live="polite">
        {position}: <span lang={lesson.lang}>{step.title}</span>
      </span>
      {view === 'outline' && <Outline lesson={lesson} current={step} onChoose={choose} />}
      {view === 'finish' && <Finish lesson={lesson} sitting={sitting} onChoose={choose} />}
      {view === 'step' && <Readiness />}
      <StepView key={step.id} step={step} hidden={view !== 'step'} />
      <div className="lesson-footer">
        {view === 'finish' ? (
          <ActionButton action="previousStep" className="quiet" disabled={false} onClick={() => setView('step')} />
        ) : (
          leadsOn && <ActionButton action="previousStep" className="quiet" />
        )}
        {view === 'step' && <TaskChip step={step} />}
        {!leadsOn ? null : step !== sitting.steps.at(-1) || (view === 'finish' && step !== lesson.steps.at(-1)) ? (
          <ActionButton action="nextStep" className={forward} />
        ) : (
          <Button
            className={forward}
            label="Finish"
            icon={Flag}
            disabled={view === 'finish'}
            onClick={() => setView('finish')}
          />
        )}
      </div>
    </section>
  );
}
