import './prose.css';
import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Question, Step } from '../../protocol/lesson';
import { answersTo, hasButton, hasOpenPrediction, isGivenUp, progressOf, questionsOf } from '../../protocol/steps';
import { useLab } from '../store';
import { Blocks } from './Blocks';
import { useLessonLang } from './lesson-text';
import { Prediction, PredictionVerdict, Quiz } from './Questions';
import { ButtonTask, TaskCard } from './TaskCard';
import { visibleBlocks } from './visible';

export function StepView({ step, hidden }: { step: Step; hidden: boolean }): ReactNode {
  const progress = useLab(useShallow((state) => progressOf(state.progress, step.id)));
  const [revealed, setRevealed] = useState<Question[]>([]);
  const lang = useLessonLang();
  const { task } = step;
  // A verdict waits for the task, and then appears below it, where the learner is looking.
  const isWithheld = (question: Question): boolean => task !== undefined && !revealed.includes(question);

  function renderQuestion(question: Question): ReactNode {
    const answers = answersTo(question, progress);
    if (question.kind === 'quiz') return <Quiz question={question} answers={answers} />;
    return (
      <Prediction
        question={question}
        answer={answers[0]}
        verdict={!isWithheld(question) ? 'here' : progress.taskPassed ? 'below' : 'withheld'}
        onReveal={() => setRevealed([...revealed, question])}
      />
    );
  }

  return (
    <article className="lesson-scroll prose" hidden={hidden} tabIndex={0} aria-label={step.title}>
      <header lang={lang}>
        <p className="part-name">{step.part}</p>
        <h2>{step.title}</h2>
      </header>
      <Blocks blocks={visibleBlocks(step.body, progress)} renderQuestion={renderQuestion} />
      {task && !hasOpenPrediction(step, progress) && (
        <>
          {hasButton(step) ? (
            <ButtonTask step={step} />
          ) : (
            <TaskCard key={progress.restarts} step={step} task={task} progress={progress} />
          )}
          {(progress.taskPassed || isGivenUp(step, progress)) && (
            <>
              {questionsOf(step)
                .filter((question) => question.kind === 'predict' && isWithheld(question))
                .map((question) => (
                  <PredictionVerdict key={question.id} question={question} answer={answersTo(question, progress)[0]!} />
                ))}
              <Blocks blocks={task.after} />
            </>
          )}
        </>
      )}
    </article>
  );
}
