import type { CommandResult } from '../protocol/messages';
import type { StepState } from '../protocol/progress';
import type { ClockState } from '../protocol/state';
import type { Session } from './session';
import { endOfWait } from './skip-wait';

/** Runs a command to its end, as the worker would with no wall clock to wait for. */
export async function runToEnd(session: Session, command: string): Promise<CommandResult> {
  const result = session.run(command);
  await session.advance(Infinity, () => !session.terminal.commandLine);
  await session.judged();
  return result;
}

export function skipWait(session: Session): Promise<void> {
  return session.advance(Infinity, endOfWait(session));
}

/** The step's state once its trials have their answers. */
export function verdictOf(session: Session): Promise<StepState | null> {
  return session.trials.settled(() => session.judge());
}

export function pausedClock({ cluster }: Session): ClockState {
  return { now: cluster.world.now, pace: 'paused', speed: 0, underWay: false, blocked: false };
}
