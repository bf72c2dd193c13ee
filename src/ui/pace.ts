import { create } from 'zustand';
import type { Pace } from '../protocol/state';
import { attempt, notify } from './notices';
import { lab, useLab } from './store';

/** The speed that was chosen, which a pause goes back to. */
export const usePace = create<Exclude<Pace, 'paused'>>(() => 'auto');

// A new session has a pace of its own.
useLab.subscribe(({ clock }, before) => {
  if (clock && clock.pace !== before.clock?.pace && clock.pace !== 'paused') usePace.setState(clock.pace, true);
});

export function setPace(pace: Exclude<Pace, 'paused'>): void {
  usePace.setState(pace, true);
  attempt(lab.setPace(pace));
}

export function togglePause(): void {
  attempt(lab.setPace(useLab.getState().clock?.pace === 'paused' ? usePace.getState() : 'paused'));
}

export function stepToNextEvent(): void {
  const sayIfIdle = (happened: boolean): void => {
    if (!happened) notify({ message: 'Nothing is due to happen: the cluster is at rest. Time is paused.' });
  };
  attempt(lab.stepToNextEvent().then(sayIfIdle));
}
