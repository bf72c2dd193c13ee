import './task.css';
import { Eye, EyeOff, ScanSearch, Lightbulb, Target } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Step, Task } from '../../protocol/lesson';
import type { StepProgress } from '../../protocol/progress';
import { Button } from '../controls/Button';
import { Ticked } from '../controls/Ticked';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { Blocks } from './Blocks';
import { Inlines } from './Inlines';
import { LOOKS, StatusIcon, TASK_ID, useCheck, useScrollOnPass } from './TaskStatus';

export function TaskCard({ step, task, progress }: { step: Step; task: Task; progress: StepProgress }): ReactNode {
  const { status, message } = useCheck(step);
  const concealed = useLab(({ diagram }) => diagram?.concealed);
  useScrollOnPass(step);
  const [toggled, setToggled] = useState<boolean>();
  const hints = task.hints.slice(0, progress.hintsShown ?? 0);
  const showsSolution = toggled ?? progress.solutionShown === true;

  function toggleSolution(): void {
    setToggled(!showsSolution);
    if (!progress.solutionShown) attempt(lab.showSolution());
  }

  return (
    <div id={TASK_ID} className={`task ${LOOKS[status].tone}`} role="group" aria-label="Task">
      <div className="task-goal">
        <h3 className="eyebrow">
          <Target aria-hidden />
          Your task
        </h3>
        <p>
          <Inlines inlines={task.goal} />
        </p>
      </div>
      <p className="task-check" role="status" data-status={status}>
        <StatusIcon status={status} />
        <span>
          <strong>{LOOKS[status].label}.</strong> <Ticked text={message} />
        </span>
      </p>
      <div className="task-help tone-accent">
        <div aria-live="polite">
          {hints.map((hint, index) => (
            <div key={index} className="task-aid flow">
              <h4 className="eyebrow">
                Hint {index + 1} of {task.hints.length}
              </h4>
              <Blocks blocks={hint} />
            </div>
          ))}
        </div>
        <div className="task-buttons">
          {task.hints.length > 0 && (
            <Button
              className="quiet small"
              label={hints.length === 0 ? 'Show a hint' : 'Another hint'}
              icon={Lightbulb}
              disabled={hints.length === task.hints.length}
              onClick={() => attempt(lab.showHint())}
            />
          )}
          {step.conceal && (concealed || !progress.taskPassed) && (
            <Button
              className="quiet small"
              label="Show reasons"
              title="Let the diagram, feed and editor explain what they see"
              icon={ScanSearch}
              disabled={progress.reasonsShown}
              onClick={() => attempt(lab.showReasons())}
            />
          )}
          {task.solution.length > 0 && (
            <Button
              className="quiet small"
              label={showsSolution ? 'Hide solution' : 'Show solution'}
              icon={showsSolution ? EyeOff : Eye}
              onClick={toggleSolution}
            />
          )}
        </div>
        {showsSolution && (
          <div className="task-aid flow" role="group" aria-label="Solution">
            <Blocks blocks={task.solution} />
          </div>
        )}
      </div>
    </div>
  );
}
