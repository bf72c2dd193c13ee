import { expect, it } from 'vitest';
import { loadLessons } from '../../cli/lessons';
import { beatsOfStep } from '../../protocol/presenter';
import { minutesAndSeconds } from '../minutes';
import { secondsOf } from './timing';

const words = (count) => [{ type: 'text', text: 'word '.repeat(count) }];

it('adds up the words, the commands and the votes of a step', () => {
  const options = [true, false].map((correct) => ({ text: words(5), why: words(10), correct }));
  const body = [
    { type: 'paragraph', children: words(60) },
    { type: 'question', question: { kind: 'predict', ask: words(10), options } },
    { type: 'command', text: 'ls' },
  ];
  expect(minutesAndSeconds(secondsOf(beatsOfStep({ body })))).toBe('1:30');
});

it('leaves each part of the class time for the steps that it presents', () => {
  const [{ lesson }] = loadLessons('content/day-20');
  for (const { title, minutes, present = [] } of lesson.plans[0].parts) {
    const seconds = lesson.steps.filter(({ id }) => present.includes(id)).map((step) => secondsOf(beatsOfStep(step)));
    expect(
      seconds.reduce((sum, each) => sum + each, 0),
      title,
    ).toBeLessThanOrEqual(minutes * 60);
  }
});
