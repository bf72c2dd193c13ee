import { expect, it } from 'vitest';
import { createReporter } from './events';

/** Gives a function that changes the page's state, and answers with the names of the events that follow. */
function watch(steps: string[], scored: string[] = []) {
  const lesson = { id: 'lesson', steps: steps.map((id) => ({ id })), scored };
  let state = { status: 'starting', lesson, stepId: steps[0] ?? null, progress: {} };
  const events: string[] = [];
  const listener = createReporter(({ event }) => events.push(event));
  return (change: object): string[] => {
    const before = state;
    state = { ...state, ...change };
    listener(state, before);
    return events.splice(0);
  };
}

it('steps with no task are completed at the last one, once, and again after starting over', () => {
  const after = watch(['a', 'b']);
  expect(after({ status: 'ready' })).toEqual(['ready']);
  expect(after({ stepId: 'b' })).toEqual(['step-changed', 'lesson-completed']);
  expect([...after({ stepId: 'a' }), ...after({ stepId: 'b' })]).toEqual(['step-changed', 'step-changed']);
  expect([...after({ status: 'starting' }), ...after({ status: 'ready' })]).toEqual([]);
  expect([...after({ status: 'starting', stepId: 'a' }), ...after({ status: 'ready' })]).toEqual([]);
  expect(after({ stepId: 'b' })).toEqual(['step-changed', 'lesson-completed']);
});

it('a single step with no task is completed once it is on show, and the playground never is', () => {
  expect(watch(['a'])({ status: 'ready' })).toEqual(['ready', 'lesson-completed']);
  expect(watch([])({ status: 'ready' })).toEqual(['ready']);
});

it('steps with a task are completed by passing it, and not by the last step or by opening a save', () => {
  const progress = { a: { passed: true } };
  const after = watch(['a', 'b'], ['a']);
  after({ status: 'ready' });
  expect(after({ stepId: 'b' })).toEqual(['step-changed']);
  expect(after({ progress })).toEqual(['step-completed', 'lesson-completed']);
  expect(watch(['a'], ['a'])({ status: 'ready', progress })).toEqual(['ready']);
});
