import { CircleAlert, CircleCheck, CircleDashed, CircleStop, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Step } from '../../protocol/lesson';
import type { CheckResult } from '../../protocol/progress';
import { hasButton, hasOpenPrediction, isGivenUp, progressOf } from '../../protocol/steps';
import { ActionButton } from '../controls/ActionButton';
import { Ticked } from '../controls/Ticked';
import { useShownPanes } from '../shell/shown-panes';
import { useLab } from '../store';

export const TASK_ID = 'task';

type Status = CheckResult['status'] | 'ended';
type Check = { status: Status; message: string };

export const LOOKS: Record<Status, { label: string; tone: string; icon: LucideIcon }> = {
  open: { label: 'To do', tone: 'tone-accent', icon: CircleDashed },
  waiting: { label: 'Under way', tone: 'tone-amber', icon: LoaderCircle },
  wrong: { label: 'Not yet', tone: 'tone-red', icon: CircleAlert },
  passed: { label: 'Passed', tone: 'tone-green', icon: CircleCheck },
  ended: { label: 'Given up', tone: 'tone-amber', icon: CircleStop },
};

/** Passed stays passed, whatever has happened to the cluster since. */
export function useCheck(shown: Step): Check {
  const { id } = shown;
  return useLab(
    useShallow(({ step, progress }): Check => {
      const check = step?.id === id ? step.check : undefined;
      if (progressOf(progress, id).taskPassed) return { status: 'passed', message: '' };
      if (isGivenUp(shown, progressOf(progress, id))) return { status: 'ended', message: check?.message ?? '' };
      return check ?? { status: 'open', message: '' };
    }),
  );
}

function StatusIcon({ status }: { status: Status }): ReactNode {
  const Icon = LOOKS[status].icon;
  return <Icon className={status === 'waiting' ? 'spin' : undefined} aria-hidden />;
}

export function TaskCheck({ status, message }: Check): ReactNode {
  const clockShown = useShownPanes().includes('clock');
  const canSkip = useLab(
    ({ clock, shell }) => status !== 'passed' && clock?.underWay && (status === 'waiting' || shell.running),
  );
  return (
    <div className="task-check">
      <StatusIcon status={status} />
      <p role="status" data-status={status}>
        <strong>{LOOKS[status].label}.</strong> <Ticked text={message} />
      </p>
      {/* Without a clock, the wait is too short to be worth a button. */}
      {canSkip && clockShown && <ActionButton action="skipWait" className="tinted small" />}
    </div>
  );
}

/** Moves only the lesson: `scrollIntoView` would also scroll a page that embeds the lab. */
export function scrollToTask(): void {
  const card = document.getElementById(TASK_ID);
  card?.parentElement?.scrollTo({ top: card.offsetTop - 12 });
}

/** Skip wait is on the card, and what a pass reveals is below it. Both would go unseen further down the step. */
export function useScrollToTask({ id }: Step): void {
  useEffect(() => {
    let before = useLab.getState().step;
    return useLab.subscribe(({ step }) => {
      // A trial follows each keystroke, and is over in a moment.
      if (step?.check?.trying) return;
      const status = step?.check?.status;
      const changed = step?.id === id && before?.id === id && status !== before.check?.status;
      if (changed && (status === 'passed' || status === 'waiting')) requestAnimationFrame(scrollToTask);
      before = step;
    });
  }, [id]);
}

/** Keeps the check in sight when its card is scrolled away. */
export function TaskChip({ step }: { step: Step }): ReactNode {
  const { status } = useCheck(step);
  const hidden = useLab(({ progress }) => hasOpenPrediction(step, progressOf(progress, step.id)));
  if (!step.task || hidden || hasButton(step)) return null;
  return (
    <button type="button" className={`task-chip ${LOOKS[status].tone}`} title="Go to the task" onClick={scrollToTask}>
      <StatusIcon status={status} />
      Task: {LOOKS[status].label.toLowerCase()}
    </button>
  );
}
