import { type Beat, beatsOf } from '../../protocol/presenter';
import { attempt } from '../notices';
import { lab, useLab } from '../store';

let beats: Beat[] | undefined;
let pressed = Promise.resolve();

export function routeBeats(): Beat[] {
  return (beats ??= beatsOf(useLab.getState().wholeLesson!));
}

/** Presses of a clicker may come faster than they are played. */
function inOrder(work: () => Promise<void>): void {
  const played = pressed.then(work);
  attempt(played);
  pressed = played.catch(() => {});
}

export function nextBeat(): void {
  inOrder(async () => {
    const { beat, shell } = useLab.getState();
    const next = routeBeats()[beat ?? Infinity];
    if (shell.running || (next?.type === 'run' && !next.now)) await lab.skipWait();
    await lab.nextBeat();
  });
}

export const previousBeat = (): void => inOrder(() => lab.previousBeat());
export const restartStep = (): void => inOrder(() => lab.restartStep());

/** Presenting works in a window too, where full screen is refused. */
export function setPresenting(on: boolean): void {
  inOrder(() => lab.present(on));
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}
