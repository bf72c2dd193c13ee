import './task.css';
import { Eye, EyeOff, Flag, ScanSearch, Lightbulb, Target } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Step, Task } from '../../protocol/lesson';
import type { StepProgress } from '../../protocol/progress';
import { canBeGivenUp, offersReasons } from '../../protocol/steps';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { Blocks } from './Blocks';
import { Inlines } from './Inlines';
import { Solution } from './Solution';
import { LOOKS, scrollToTask, TASK_ID, TaskCheck, useCheck, useScrollToTask } from './TaskStatus';

export function TaskCard({ step, task, progress }: { step: Step; task: Task; progress: StepProgress }): ReactNode {
  const { status, message } = useCheck(step);
  const concealed = useLab(({ diagram }) => diagram?.concealed);
  useScrollToTask(step);
  const [toggled, setToggled] = useState<boolean>();
  const over = status === 'passed' || status === 'ended';
  const asked = task.hints.slice(0, progress.hintsShown ?? 0);
  const found = useLab((state) => state.step?.hints);
  const hints = over ? [] : task.leads ? (found ?? asked.slice(0, 1)) : asked;
  // After giving up, the debrief below has the solution.
  const wasOpen = progress.solutionShown === true && !progress.restarts && status !== 'ended';
  const showsSolution = task.solution.length > 0 && (toggled ?? wasOpen);

  function toggleSolution(): void {
    setToggled(!showsSolution);
    if (!progress.solutionShown) attempt(lab.showSolution());
  }

  async function giveUp(): Promise<void> {
    await lab.showReasons();
    requestAnimationFrame(scrollToTask);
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
      <TaskCheck status={status} message={message} />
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
          {task.hints.length > 0 && !over && (
            <Button
              className="quiet small"
              label={hints.length === 0 ? 'Show a hint' : 'Another hint'}
              icon={Lightbulb}
              disabled={hints.length === task.hints.length}
              onClick={() => attempt(lab.showHint())}
            />
          )}
          {offersReasons(step) && (concealed || !progress.taskPassed) && (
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
          {canBeGivenUp(step) && status !== 'passed' && (
            <Button
              className="quiet small"
              label="Give up"
              title="Stop the clock and read the debrief. This is not a pass."
              icon={Flag}
              disabled={over}
              onClick={() => attempt(giveUp())}
            />
          )}
        </div>
        {showsSolution && (
          <div className="task-aid flow" role="group" aria-label="Solution">
            <Solution task={task} />
          </div>
        )}
      </div>
    </div>
  );
}

/** Under a labelled button, which is its own goal and solution, only the check is left to show. */
export function ButtonTask({ step }: { step: Step }): ReactNode {
  const check = useCheck(step);
  useScrollToTask(step);
  return (
    <div
      id={TASK_ID}
      className={`task ${LOOKS[check.status].tone} ${check.status === 'open' ? 'visually-hidden' : ''}`}
      role="group"
      aria-label="Task"
    >
      <TaskCheck {...check} />
    </div>
  );
}
