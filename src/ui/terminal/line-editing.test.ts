import { expect, test } from 'vitest';
import { completed, lineEnd, lineStart } from './line-editing';

const edit = (marked: string) => ({ text: marked.replace('|', ''), cursor: marked.indexOf('|') });

test.each([
  ['a lone candidate ends the word', 'k ge|', ['get'], 'k get |'],
  ['several fill in what they share', 'k d|', ['delete', 'describe'], 'k de|'],
  ['a folder stays open', 'k ma|', ['manifests/'], 'k manifests/|'],
  ['a flag that takes a value stays open', 'k --o|', ['--output='], 'k --output=|'],
  ['no second space in the middle of a line', 'k ge| pods', ['get'], 'k get| pods'],
  ['none changes nothing', 'k zz|', [], 'k zz|'],
  ['typed text is never shortened', 'k ds|', ['daemonsets', 'deployments'], 'k ds|'],
])('completion: %s', (_, before, candidates, after) => {
  expect(completed(edit(before), 2, candidates)).toEqual(edit(after));
});

test.each([
  ['|\nb', 0, 0],
  ['a\nb|c\nd', 2, 4],
  ['a\n|', 2, 2],
])('the line round the cursor in %j', (marked, start, end) => {
  expect([lineStart(edit(marked)), lineEnd(edit(marked))]).toEqual([start, end]);
});
