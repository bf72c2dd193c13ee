import { ArrowRight, Check, Flag, Trophy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Lesson, LessonSummary, Step } from '../../protocol/lesson';
import { progressOf } from '../../protocol/steps';
import { fetchCatalogue, PLAYGROUND } from '../catalogue';
import { Ticked } from '../controls/Ticked';
import { attempt } from '../notices';
import { useLab } from '../store';
import { linkTo, MAY_ROAM } from '../url';
import { StepLink } from './Outline';

function useNextLesson({ id }: Lesson): LessonSummary | undefined {
  const [lessons, setLessons] = useState<LessonSummary[]>([]);
  useEffect(() => attempt(fetchCatalogue().then(setLessons)), []);
  return lessons.find((_, index) => lessons[index - 1]?.id === id);
}

export function Finish({ lesson, onChoose }: { lesson: Lesson; onChoose(step: Step): void }): ReactNode {
  const progress = useLab((state) => state.progress);
  const next = useNextLesson(lesson);
  const total = lesson.scored.length;
  const left = lesson.steps.filter(({ id }) => lesson.scored.includes(id) && !progressOf(progress, id).passed);
  const complete = left.length === 0;
  const withSolution = lesson.scored.filter((id) => progressOf(progress, id).solutionShown).length;

  return (
    <div className="lesson-scroll finish">
      <div className={`finish-head ${complete ? 'tone-green' : ''}`} role="status">
        <span className="finish-badge">{complete ? <Trophy aria-hidden /> : <Flag aria-hidden />}</span>
        <h2>{complete ? 'Lesson complete' : 'You have reached the end'}</h2>
        {total > 0 && (
          <p>
            You passed {total - left.length} of {total} tasks and quizzes
            {withSolution > 0 && `, and opened the solution to ${withSolution}`}.
          </p>
        )}
      </div>
      <h3 className="eyebrow">{complete ? 'What you covered' : 'Still to pass'}</h3>
      {complete ? (
        <ul className="finish-topics">
          {lesson.teaches.map((topic) => (
            <li key={topic}>
              <Check aria-hidden />
              <span>
                <Ticked text={topic} />
              </span>
            </li>
          ))}
        </ul>
      ) : (
        <ol className="step-links">
          {left.map((step) => (
            <StepLink key={step.id} step={step} onChoose={onChoose} />
          ))}
        </ol>
      )}
      {MAY_ROAM && (
        <>
          <h3 className="eyebrow">Where next</h3>
          <div className="finish-links">
            {next && (
              <a className="button primary" href={linkTo({ lesson: next.id })}>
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
          </div>
        </>
      )}
    </div>
  );
}
