import { ArrowRight, Check, Flag, Trophy } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import type { Lesson, LessonSummary, Step } from '../../protocol/lesson';
import { isScored, progressOf } from '../../protocol/steps';
import { fetchCatalogue, PLAYGROUND } from '../catalogue';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { attempt } from '../notices';
import { useWarnings } from '../saving/warnings';
import { useLab } from '../store';
import { linkTo, MAY_ROAM, OPTIONS } from '../url';
import { StepLink } from './Outline';
import type { SittingSteps } from './sittings';

const AfterPart = lazy(() => import('../assignment/AfterPart'));

function useNextLesson({ id }: Lesson): LessonSummary | undefined {
  const [lessons, setLessons] = useState<LessonSummary[]>([]);
  useEffect(() => attempt(fetchCatalogue().then(setLessons)), []);
  return lessons.find((_, index) => lessons[index - 1]?.id === id);
}

function AfterLesson({ lesson }: { lesson: Lesson }): ReactNode {
  const next = useNextLesson(lesson);
  return (
    <>
      {next && (
        <a className="button primary" href={linkTo({ lesson: next.id })} lang={next.lang}>
          {next.title}
          <ArrowRight aria-hidden />
        </a>
      )}
      <a className="button" href={linkTo({ lesson: PLAYGROUND })}>
        Open the playground
      </a>
      <a className="button quiet" href={linkTo({})}>
        See all lessons
      </a>
    </>
  );
}

function AfterSitting({ next, onChoose }: { next: Step; onChoose(step: Step): void }): ReactNode {
  const saved = useWarnings((warnings) => !warnings['Not saved']);
  const { title, minutes } = next.sitting!;
  return (
    <>
      <p>This is a good place for a break.{saved && ' Your work is saved in this browser.'}</p>
      <Button
        className="primary icon-after"
        label={`Start ${title}${minutes ? ` (${minutes} min)` : ''}`}
        icon={ArrowRight}
        onClick={() => onChoose(next)}
      />
    </>
  );
}

interface FinishProps {
  lesson: Lesson;
  /** The one that has just ended. The last one's finish is the lesson's too. */
  sitting: SittingSteps;
  onChoose(step: Step): void;
}

export function Finish({ lesson, sitting, onChoose }: FinishProps): ReactNode {
  const progress = useLab((state) => state.progress);
  const next = lesson.steps[lesson.steps.indexOf(sitting.steps.at(-1)!) + 1];
  const isLeft = (step: Step): boolean => isScored(step) && !progressOf(progress, step.id).passed;
  const scored = (next ? sitting : lesson).steps.filter(isScored);
  const left = scored.filter(isLeft);
  const withSolution = scored.filter(({ id }) => progressOf(progress, id).solutionShown).length;
  const completed =
    !next && left.length === 0
      ? { title: OPTIONS.assignment ? 'Part' : 'Lesson', teaches: lesson.teaches }
      : sitting.title !== undefined && !sitting.steps.some(isLeft) && sitting;
  const topics = (completed && completed.teaches) || [];

  return (
    <div className="lesson-scroll finish">
      <div className={`finish-head ${completed ? 'tone-green' : ''}`} role="status">
        <span className="finish-badge">{completed ? <Trophy aria-hidden /> : <Flag aria-hidden />}</span>
        <h2>
          {completed
            ? `${completed.title} complete`
            : `You have reached the end${next && sitting.title ? ` of ${sitting.title}` : ''}`}
        </h2>
        {scored.length > 0 && (
          <p>
            You passed {scored.length - left.length} of {scored.length} tasks and quizzes
            {withSolution > 0 && `, and opened the solution to ${withSolution}`}.
          </p>
        )}
      </div>
      {topics.length > 0 && (
        <>
          <h3 className="eyebrow">What you covered</h3>
          <ul className="finish-topics">
            {topics.map((topic) => (
              <li key={topic}>
                <Check aria-hidden />
                <span lang={lesson.lang}>
                  <Ticked text={topic} />
                </span>
              </li>
            ))}
          </ul>
        </>
      )}
      {left.length > 0 && (
        <>
          <h3 className="eyebrow">Still to pass</h3>
          <ol className="step-links">
            {left.map((step) => (
              <StepLink key={step.id} step={step} onChoose={onChoose} />
            ))}
          </ol>
        </>
      )}
      {(next || MAY_ROAM || OPTIONS.assignment) && (
        <>
          <h3 className="eyebrow">Where next</h3>
          <div className="finish-links">
            {next ? (
              <AfterSitting next={next} onChoose={onChoose} />
            ) : MAY_ROAM ? (
              <AfterLesson lesson={lesson} />
            ) : (
              <Suspense>
                <AfterPart />
              </Suspense>
            )}
          </div>
        </>
      )}
    </div>
  );
}
