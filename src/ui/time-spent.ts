import { useLab } from './store';

const TICK_MS = 1000;
/** Reading the manual in another tab counts, and a page that is left open overnight does not. */
const MOST_IDLE_MS = 5 * 60_000;

/** Tells, about once a second, how much more of the learner's time has gone on the step on show. Gives a way to stop. */
export function watchTimeSpent(onSpent: (stepId: string, ms: number) => void): () => void {
  let counted = Date.now();
  let lastInput = counted;

  function count(stepId: string | null): void {
    const now = Date.now();
    const ms = Math.min(now, lastInput + MOST_IDLE_MS) - counted;
    counted = now;
    if (stepId !== null && ms > 0) onSpent(stepId, ms);
  }

  const tick = (): void => count(useLab.getState().stepId);

  function onInput(): void {
    if (Date.now() - lastInput > MOST_IDLE_MS) tick();
    lastInput = Date.now();
  }

  const listening = new AbortController();
  for (const type of ['keydown', 'pointerdown', 'wheel'])
    addEventListener(type, onInput, { capture: true, passive: true, signal: listening.signal });
  const timer = setInterval(tick, TICK_MS);
  const unsubscribe = useLab.subscribe(({ stepId }, before) => stepId !== before.stepId && count(before.stepId));
  return () => {
    listening.abort();
    clearInterval(timer);
    unsubscribe();
  };
}
