import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { questionsOf } from '../protocol/steps';
import { decodeSuspended, encodeSuspended, MOST_CHARACTERS } from './suspend-data';

const lessons = loadLessons('content').map(({ lesson }) => lesson);

const fullProgress = ({ steps }) =>
  Object.fromEntries(
    steps.map((step) => {
      const answers = Object.fromEntries(questionsOf(step).map(({ id, options }) => [id, [...options.keys()]]));
      return [step.id, { passed: true, taskPassed: true, solutionShown: true, hintsShown: 3, answers }];
    }),
  );

it.each(lessons.map((lesson) => [lesson.id, lesson]))('all the progress of %s fits, and comes back', (_, lesson) => {
  const suspended = { stamp: 'abc123', step: lesson.steps.at(-1)?.id, progress: fullProgress(lesson) };
  const text = encodeSuspended(lesson, suspended);
  expect(text.length).toBeLessThan(MOST_CHARACTERS);
  expect(decodeSuspended(lesson, text)).toEqual(suspended);
});

it('a very long lesson keeps its passes', () => {
  const quiz = lessons[0].steps.at(-1);
  const lesson = {
    ...lessons[0],
    steps: Array.from({ length: 300 }, (_, index) => ({ ...quiz, id: `a-long-name-${index}` })),
  };
  const text = encodeSuspended(lesson, { stamp: '', progress: fullProgress(lesson) });
  expect(text.length).toBeLessThanOrEqual(MOST_CHARACTERS);
  expect(Object.values(decodeSuspended(lesson, text).progress).filter(({ passed }) => passed)).toHaveLength(300);
});

it.each([
  ['2|new|format', 'newer version'],
  ['{"other":"content"}', 'damaged'],
])('%s is refused', (text, message) => {
  expect(() => decodeSuspended(lessons[0], text)).toThrow(message);
});
