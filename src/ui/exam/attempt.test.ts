import { expect, test } from 'vitest';
import { createExam } from '../../exams/exam';
import { afterSpending, attemptFrom, NEW_ATTEMPT } from './attempt';

const [step] = createExam({ task: 'write', seed: 1 }).steps;
const open = { restarts: 0, ms: 5000, over: false };
const over = { ...open, over: true };

test.each([
  ['runs while the task is open', open, {}, 6000],
  ['stops at a pass', open, { taskPassed: true }, 5000],
  ['stops on giving up', open, { reasonsShown: true }, 5000],
  ['stays stopped', over, { taskPassed: true }, 5000],
  ['begins again with a restart', open, { restarts: 1 }, 0],
  ['begins again when the finished work has been deleted', over, {}, 0],
])('the clock %s', (_, attempt, progress, ms) => expect(afterSpending(attempt, 1000, step!, progress).ms).toBe(ms));

test('a damaged record is a new attempt', () => {
  for (const stored of [null, 'text', { restarts: 0, ms: '5' }]) expect(attemptFrom(stored)).toEqual(NEW_ATTEMPT);
  expect(attemptFrom(over)).toEqual(over);
});
