import { expect, it } from 'vitest';
import { agentManifest } from '../fixtures';
import { mistakesIn } from './mistakes';

const SNIPPET = 'tolerations:\n  - key: a\n    operator: Exists\n    effect: NoSchedule';
const indented = (text, depth) => text.replaceAll(/^/gm, ' '.repeat(depth));
const GOOD = indented(SNIPPET, 6);
const FILE = agentManifest({ podSpec: SNIPPET, container: 'env:\n  - name: A\n    value: "1"' });

it.each([
  ['only the first pasted line is indented', GOOD, `      ${SNIPPET}`],
  ['the first pasted line is indented twice', GOOD, `      ${GOOD}`],
  ['a paste is not indented at all', GOOD, SNIPPET],
  ['a paste is too far left', GOOD, indented(SNIPPET, 4)],
  ['a paste is too far right', GOOD, indented(SNIPPET, 8)],
  ['one space too many', ' image', '  image'],
  ['one space too few', '  image', ' image'],
  ['a tab', '  name: agent', '\tname: agent'],
  ['a tab of another width', '          image', '\timage'],
  ['non-breaking spaces', GOOD, GOOD.replaceAll('  ', '\u00a0 ')],
  ['curly quotes', '"1"', '“1”'],
  ['no colon', 'image: busybox:1.36', 'image busybox:1.36'],
  ['no space after a colon', 'kind: ', 'kind:'],
  ['no space after a hyphen', '- key', '-key'],
  ['an open quote', '"1"', '"1'],
  ['an open bracket', "'100000']", "'100000'"],
  ['a number for text', '"1"', '1'],
])('%s: one cause, and a fix that gives the file back', (_, from, to) => {
  for (const saved of [(text) => text, (text) => `kind: Namespace\n---\n${text}`.replaceAll('\n', '\r\n')]) {
    const { advice } = mistakesIn(saved(FILE.replace(from, to)));
    expect(advice).toHaveLength(1);
    expect(advice[0].fix?.text, advice[0].message).toBe(saved(FILE));
  }
});

it('mends two mistakes one after the other', () => {
  const { advice } = mistakesIn(FILE.replace('kind: ', 'kind:').replace('"1"', '"1'));
  expect(advice).toHaveLength(1);
  expect(mistakesIn(advice[0].fix.text).advice[0].fix.text).toBe(FILE);
});

it('offers no fix that would only hide a half-typed line', () => {
  expect(mistakesIn(FILE.replace('      containers', '      hostN\n$&')).advice).toEqual([
    { line: 19, severity: 'error', message: expect.stringContaining('colon') },
  ]);
});

it('warns of a field that was pasted twice', () => {
  expect(mistakesIn(FILE.replace(GOOD, `${GOOD}\n${GOOD}`)).advice).toEqual([
    { line: 19, severity: 'warning', message: expect.stringContaining('`tolerations` is here twice') },
  ]);
});
