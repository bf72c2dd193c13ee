import './exam.css';
import { Timer, TimerOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { equal } from '../../base/json';
import type { Step } from '../../protocol/lesson';
import { progressOf } from '../../protocol/steps';
import { minutesAndSeconds } from '../minutes';
import { readJson, writeText } from '../saving/storage';
import { useLab } from '../store';
import { watchTimeSpent } from '../time-spent';
import { afterSpending, type Attempt, attemptFrom, NEW_ATTEMPT } from './attempt';

/** Keeps the attempt up to date, and stored. Gives a way to stop. */
function watchAttempt(lessonId: string, step: Step, onChange: (attempt: Attempt) => void): () => void {
  const key = `${lessonId}:attempt`;
  let attempt: Attempt | undefined;

  function spend(ms: number, from = attempt): void {
    const { status, progress } = useLab.getState();
    if (status !== 'ready') return;
    const next = afterSpending(from ?? attemptFrom(readJson(key)), ms, step, progressOf(progress, step.id));
    if (equal(next, attempt)) return;
    onChange((attempt = next));
    writeText(key, JSON.stringify(next));
  }

  spend(0);
  const stop = watchTimeSpent((_, ms) => spend(ms));
  const unsubscribe = useLab.subscribe(({ status, history }, before) => {
    // Start over opens a new session, in which nothing has been done.
    const startedOver = attempt && status !== before.status && history.undo === null;
    spend(0, startedOver ? NEW_ATTEMPT : attempt);
  });
  return () => {
    stop();
    unsubscribe();
  };
}

export default function TimeTaken({ lessonId, step }: { lessonId: string; step: Step }): ReactNode {
  const [attempt, setAttempt] = useState<Attempt>();
  useEffect(() => watchAttempt(lessonId, step, setAttempt), [lessonId, step]);
  // Work that was finished in another browser comes without its time.
  if (!attempt || (attempt.over && attempt.ms === 0)) return null;
  return (
    <p className="time-taken" role="timer" aria-label="Time taken" title="Time taken">
      {attempt.over ? <TimerOff aria-hidden /> : <Timer aria-hidden />}
      {minutesAndSeconds(attempt.ms / 1000)}
    </p>
  );
}
