import { expect, it } from 'vitest';
import { loadLessons } from '../cli/lessons';
import { beatsOf, beatsOfStep, textOf } from '../protocol/presenter';
import { commandsOf, questionsOf } from '../protocol/steps';

const lessons = loadLessons('content').map(({ lesson }) => lesson);
const day20 = lessons.find(({ id }) => id === 'day-20');
const beatsIn = (id) => beatsOfStep(day20.steps.find((step) => step.id === id));

it('every step of every lesson is seen before it runs, and plays all its commands and questions in order', () => {
  for (const step of lessons.flatMap(({ steps }) => steps)) {
    const beats = beatsOfStep(step);
    const of = (type) => beats.filter((beat) => beat.type === type);
    expect(['text', 'ask'], step.id).toContain(beats[0].type);
    expect(of('run').map(({ command }) => command)).toEqual(commandsOf(step).map(({ text }) => text));
    for (const type of ['ask', 'reveal']) expect(of(type).map(({ question }) => question)).toEqual(questionsOf(step));
    for (const { card } of beats) {
      expect(card.question ?? card.goal ?? card.prose?.[0], step.id).toBeDefined();
      expect(textOf(card.prose ?? [])).not.toMatch(/\bPress (Run|Insert|Apply|Prepare)\b/);
    }
  }
});

it('the route shows both manifests, and each change to the second', () => {
  const beats = beatsOf(day20);
  const files = beats.filter(({ card }) => card.withFile).map(({ step }) => step.focus.file);
  const changes = beats.flatMap(({ card }) => card.changes ?? []).map(({ text }) => text.split('\n')[0]);
  expect([...new Set(files)]).toEqual(['agent.yaml', 'node-info.yaml']);
  expect([...new Set(changes)]).toEqual(['tolerations:', 'nodeSelector:', 'nodeSelector: null', 'image: busybox:1.37']);
});

it('a prediction shows the change that it is about, and stays up while that is made', () => {
  const beats = beatsIn('toleration');
  expect(beats.map(({ type }) => type)).toEqual(['text', 'ask', 'run', 'reveal', 'run', 'text']);
  expect(beats[1].card.changes).toHaveLength(1);
  expect(beats[2].card).toMatchObject({ question: beats[1].question, changes: beats[1].card.changes });
});

it('a question about a fault is answered before the repair, which is not shown until it runs', () => {
  const beats = beatsIn('error-pending');
  expect(beats.map(({ type }) => type)).toEqual(['text', 'ask', 'run', 'run', 'reveal', 'text', 'run', 'text']);
  expect(beats.findIndex(({ card }) => card.changes?.length)).toBe(6);
});

it('a long list is spread over cards, and keeps its items and their numbers', () => {
  const items = ['a', 'b', 'c', 'd', 'e'].map((letter) => [
    { type: 'paragraph', children: [{ type: 'text', text: letter.repeat(120) }] },
  ]);
  const lists = beatsOfStep({ body: [{ type: 'list', ordered: true, items }] }).map(({ card }) => card.prose[0]);
  expect(lists.map(({ start }) => start)).toEqual([1, 4]);
  expect(lists.flatMap((list) => list.items)).toEqual(items);
});
