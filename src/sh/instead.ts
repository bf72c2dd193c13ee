import type { Process } from './types';

/** A pattern for the message of a refusal, and what to do in its place. */
export type Alternative = [refusal: RegExp, advice: string];

/** If the message is a refusal of the lab's, notes the nearest thing that the lab has. */
export async function noteAlternative(
  proc: Process,
  message: string,
  load: () => Promise<{ ALTERNATIVES: Alternative[] }> = () => import('./alternatives'),
): Promise<void> {
  if (!message.includes('not simulated in this lab')) return;
  // Without a network, the refusal stands alone.
  const { ALTERNATIVES } = await load().catch(() => ({ ALTERNATIVES: [] as Alternative[] }));
  const advice = ALTERNATIVES.find(([refusal]) => refusal.test(message))?.[1];
  if (advice) proc.note(advice);
}
