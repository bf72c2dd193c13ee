import { expect, test } from 'vitest';
import type { FileAnalysis } from '../../protocol/file-analysis';
import { linesToReveal } from './reveal';

const text = 'spec:\n  tolerations:\n  - key: a\n    effect: b\n  - key: c\n\n  volumes: []\n';
const lines: [string, number][] = [
  ['spec', 1],
  ['spec.tolerations', 2],
  ['spec.tolerations.0', 3],
];
const analysis: FileAnalysis = { name: 'a', text, advice: [], outlines: [{ kind: 'DaemonSet', key: 'x/y', lines }] };

test.each([
  ['a list at the depth of its key', 'spec.tolerations', 2, 5],
  ['one item of a list', 'spec.tolerations.0', 3, 4],
  ['a block with a blank line in it', 'spec', 1, 7],
  ['a missing field gives only its ancestor’s line', 'spec.nodeSelector', 1, 1],
])('%s', (_, path, first, last) => {
  expect(linesToReveal({ file: 'a', path }, text, analysis)).toEqual({ first, last });
});

test('an analysis of other text points nowhere', () => {
  expect(linesToReveal({ file: 'a', path: 'spec' }, `# new\n${text}`, analysis)).toBeNull();
});

test('changed lines are pointed out only until the change is undone', () => {
  const reveal = { file: 'a', line: 1, lastChanged: 2, changedText: `a: 1\nb: 2\n${text}` };
  expect(linesToReveal(reveal, reveal.changedText, null)).toEqual({ first: 1, last: 2 });
  expect(linesToReveal(reveal, text, analysis)).toBeNull();
});
