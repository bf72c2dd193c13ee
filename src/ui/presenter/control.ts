import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { addressWith } from '../url';
import { showTool } from './tools';

let pressed = Promise.resolve();

/** Presses of a clicker may come faster than they are played. */
function inOrder(work: () => Promise<void>): void {
  showTool(null);
  const played = pressed.then(work);
  attempt(played);
  pressed = played.catch(() => {});
}

export function nextBeat(): void {
  inOrder(async () => {
    const { stage, shell } = useLab.getState();
    if (shell.running || stage?.restsFirst) await lab.skipWait();
    await lab.nextBeat();
  });
}

export const previousBeat = (): void => inOrder(() => lab.previousBeat());
export const restartStep = (): void => inOrder(() => lab.restartStep());
export const rejoinRoute = (): void => inOrder(() => lab.rejoinRoute());
export const chooseRoute = (route: string): void => inOrder(() => lab.present(true, route));

/** Presenting works in a window too, where full screen is refused. */
export function setPresenting(on: boolean): void {
  inOrder(() => lab.present(on));
  if (on) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
}

/** In a tab of its own, which can go to another screen or to the printer. */
export function openRunSheet(): void {
  open(addressWith({ lesson: useLab.getState().lesson!.id, page: 'run-sheet' }), '_blank', 'noopener');
}
