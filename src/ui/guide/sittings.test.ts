import { expect, it } from 'vitest';
import { loadLessons } from '../../cli/lessons';
import { narrowed } from '../range';
import { positionOf, sittingsOf } from './sittings';

const [{ lesson }] = loadLessons('content/day-20');
const positionIn = (within, id) =>
  positionOf(
    within,
    within.steps.find((step) => step.id === id),
  );

it('counts steps within their sitting, or within a range that cuts through sittings', () => {
  expect(sittingsOf(lesson).map(({ title }) => title)).toEqual(['Basics', 'Rollouts', 'Faults']);
  expect(positionIn(lesson, 'grace-period')).toBe('Rollouts: step 2 of 7');
  expect(positionIn(narrowed(lesson, 'logs..grace-period'), 'grace-period')).toBe('Step 3 of 3');
});
