import { expect, test } from 'vitest';
import type { Block } from '../../protocol/lesson';
import { visibleBlocks } from './visible';

const text = (words: string): Block => ({ type: 'paragraph', children: [{ type: 'text', text: words }] });
const ask = (id: string, kind: 'predict' | 'quiz' = 'predict'): Block => ({
  type: 'question',
  question: { id, kind, ask: [], options: [] },
});
const list = (...items: Block[][]): Block => ({ type: 'list', ordered: false, items });
const callout = (...children: Block[]): Block => ({ type: 'callout', children });

test.each([
  ['an open prediction hides what follows', [text('a'), ask('p'), text('b')], [text('a'), ask('p')]],
  ['a quiz hides nothing', [ask('q', 'quiz'), text('b')], [ask('q', 'quiz'), text('b')]],
  ['an answer reveals up to the next one', [ask('done'), ask('p'), text('b')], [ask('done'), ask('p')]],
  ['inside a callout', [callout(ask('p'), text('a')), text('b')], [callout(ask('p'))]],
  ['inside a list', [list([text('a')], [ask('p'), text('b')], [text('c')])], [list([text('a')], [ask('p')])]],
])('%s', (_, blocks, visible) => {
  expect(visibleBlocks(blocks, { answers: { done: [0] } })).toEqual(visible);
});
