import './run-sheet.css';
import { Printer } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Lesson } from '../../protocol/lesson';
import { stepsOnRoute } from '../../protocol/presenter';
import { Button } from '../controls/Button';
import { Header } from '../shell/Header';
import { setPageTitle } from '../site';
import { PlanTable, RouteTable } from './Schedules';
import { StepScript } from './StepScript';
import { PACE } from './timing';

/** What a presenter takes into the room: the schedules, and each step's commands, questions, answers and notes. */
export function RunSheet({ lesson }: { lesson: Lesson }): ReactNode {
  const { title, lang, steps, plans = [] } = lesson;
  const [withOthers, setWithOthers] = useState(false);
  useEffect(() => setPageTitle('Run sheet', title), [title]);
  const planned = plans
    .flatMap(({ parts }) => parts)
    .flatMap(({ present = [], practise = [] }) => [...present, ...practise]);
  const scheduled = new Set([...stepsOnRoute(lesson), ...planned]);
  const others = steps.length - scheduled.size;

  return (
    <div className="run-sheet">
      <Header>
        <Button className="primary" label="Print" icon={Printer} onClick={() => print()} />
      </Header>
      <main>
        <h1>
          Run sheet: <span lang={lang}>{title}</span>
        </h1>
        {steps.length === 0 ? (
          <p>This lesson has no steps, so there is nothing to schedule.</p>
        ) : (
          <>
            <p>
              It holds the answers, so keep it off the projector. On the stage, <kbd>PageDown</kbd> goes on,{' '}
              <kbd>PageUp</kbd> goes back, <kbd>F2</kbd> resets the step, and <kbd>F3</kbd> shows its notes.
            </p>
            <div className="schedules">
              <RouteTable lesson={lesson} />
              {plans.map((plan) => (
                <PlanTable key={plan.id} lesson={lesson} plan={plan} />
              ))}
            </div>
            <p className="sheet-aside">
              A step’s time is an estimate: {PACE.wordsAMinute} words a minute, {PACE.secondsForCommand} seconds for a
              command, {PACE.secondsToVote} for a vote and {PACE.secondsForManifest} for a manifest. It leaves out
              questions from the room.
            </p>
            <h2>Step by step</h2>
            {others > 0 && (
              <label className="screen-only">
                <input type="checkbox" checked={withOthers} onChange={() => setWithOthers(!withOthers)} /> Include the{' '}
                {others === 1 ? 'step that is' : `${others} steps that are`} in no schedule
              </label>
            )}
            {steps
              .filter(({ id }) => withOthers || scheduled.has(id))
              .map((step) => (
                <StepScript key={step.id} lesson={lesson} step={step} />
              ))}
          </>
        )}
      </main>
    </div>
  );
}
