import type { Lesson, Question, Step } from './lesson';
import { flatten, scriptOf } from './steps';

/** What one press of the clicker does. */
export type Beat = { step: Step } & (
  | { type: 'title' }
  | { type: 'ask' | 'reveal'; question: Question }
  /** Unless it is meant for `now`, the cluster settles first. */
  | { type: 'run'; command: string; now: boolean }
);

function beatsOfStep(step: Step): Beat[] {
  const beats: Beat[] = [];
  const { prose, solution, after } = scriptOf(step);
  let asked: Question | undefined;
  const reveal = (): void => {
    if (asked) beats.push({ step, type: 'reveal', question: asked });
    asked = undefined;
  };
  for (const block of flatten([...prose, ...solution])) {
    if (block.type === 'command') beats.push({ step, type: 'run', command: block.text, now: block.now === true });
    if (block.type !== 'question') continue;
    reveal();
    beats.push({ step, type: 'ask', question: (asked = block.question) });
  }
  reveal();
  for (const block of flatten(after))
    if (block.type === 'command') beats.push({ step, type: 'run', command: block.text, now: block.now === true });
  return beats.length > 0 ? beats : [{ step, type: 'title' }];
}

/** The presenter's way through a lesson. */
export function beatsOf({ steps, route }: Lesson): Beat[] {
  return steps.filter(({ id }) => route?.includes(id) ?? true).flatMap(beatsOfStep);
}
