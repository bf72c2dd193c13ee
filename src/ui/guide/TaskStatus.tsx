import { CircleAlert, CircleCheck, CircleDashed, LoaderCircle, type LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Step } from '../../protocol/lesson';
import type { CheckResult } from '../../protocol/progress';
import { hasOpenPrediction, progressOf } from '../../protocol/steps';
import { useLab } from '../store';

export const TASK_ID = 'task';

export const LOOKS: Record<CheckResult['status'], { label: string; tone: string; icon: LucideIcon }> = {
  open: { label: 'To do', tone: 'tone-accent', icon: CircleDashed },
  waiting: { label: 'Under way', tone: 'tone-amber', icon: LoaderCircle },
  wrong: { label: 'Not yet', tone: 'tone-red', icon: CircleAlert },
  passed: { label: 'Passed', tone: 'tone-green', icon: CircleCheck },
};

/** Passed stays passed, whatever has happened to the cluster since. */
export function useCheck({ id }: Step): CheckResult {
  return useLab(
    useShallow(({ step, progress }): CheckResult => {
      const check = step?.id === id ? step.check : undefined;
      if (progressOf(progress, id).taskPassed) return { status: 'passed', message: '' };
      return check ?? { status: 'open', message: '' };
    }),
  );
}

export function StatusIcon({ status }: { status: CheckResult['status'] }): ReactNode {
  const Icon = LOOKS[status].icon;
  return <Icon className={status === 'waiting' ? 'spin' : undefined} aria-hidden />;
}

/** Moves only the lesson: `scrollIntoView` would also scroll a page that embeds the lab. */
function scrollToTask(): void {
  const card = document.getElementById(TASK_ID);
  card?.parentElement?.scrollTo({ top: card.offsetTop - 12 });
}

/** What a pass reveals is below the card, where it would go unread. */
export function useScrollOnPass({ id }: Step): void {
  useEffect(
    () =>
      useLab.subscribe(({ step }, { step: before }) => {
        const wasOpen = before?.id === id && before.check?.status !== 'passed';
        if (wasOpen && step?.id === id && step.check?.status === 'passed') requestAnimationFrame(scrollToTask);
      }),
    [id],
  );
}

/** Keeps the check in sight when its card is scrolled away. */
export function TaskChip({ step }: { step: Step }): ReactNode {
  const { status } = useCheck(step);
  const hidden = useLab(({ progress }) => hasOpenPrediction(step, progressOf(progress, step.id)));
  if (!step.task || hidden) return null;
  return (
    <button type="button" className={`task-chip ${LOOKS[status].tone}`} title="Go to the task" onClick={scrollToTask}>
      <StatusIcon status={status} />
      Task: {LOOKS[status].label.toLowerCase()}
    </button>
  );
}
