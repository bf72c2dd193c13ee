import { describe, expect, it } from 'vitest';
import { columnAfter } from './indentation';
import { fitPaste, noteCopy } from './paste';

/** `‸` is the cursor, and two of them a selection. */
function paste(marked, clipboard) {
  const text = marked.replaceAll('‸', '');
  const from = marked.indexOf('‸');
  const to = Math.max(from, marked.lastIndexOf('‸') - 1);
  const edit = fitPaste({ text, from, to }, clipboard) ?? { from, to, insert: clipboard };
  return text.slice(0, edit.from) + edit.insert + text.slice(edit.to);
}

const indented = (text, depth) => text.replaceAll(/^(?=.)/gm, ' '.repeat(depth));
const TOP = 'spec:\n  template:\n    spec:';
const REST = '      containers:\n        - name: a\n';

describe.each([
  'tolerations:\n  - key: a\n    operator: Exists',
  'hostNetwork: true\nnodeSelector:\n  disk: ssd',
  'tolerations:\n- key: a\nhostPID: true',
  '# why\nhostPID: true',
  'hostPID: true',
])('%j', (snippet) => {
  const forms = {
    'as it is': snippet,
    indented: indented(snippet, 6),
    'indented too far': indented(snippet, 10),
    'with CRLF': `${snippet}\n`.replaceAll('\n', '\r\n'),
    'with line ends around it': `\n${indented(snippet, 2)}\n`,
    'selected by mouse': indented(snippet, 8).trimStart(),
    'with non-breaking spaces': snippet.replaceAll(/^ +/gm, (space) => '\u00a0'.repeat(space.length)),
  };
  it.each([
    ['after Enter', `${TOP}\n      ‸\n${REST}`],
    ['on an empty line', `${TOP}\n‸\n${REST}`],
    ['on a line indented too little', `${TOP}\n    ‸\n${REST}`],
    ['at the end of the line above', `${TOP}‸\n${REST}`],
    ['at the start of the line below', `${TOP}\n‸${REST}`],
    ['just before the key below', `${TOP}\n      ‸${REST.trimStart()}`],
    ['inside the indentation below', `${TOP}\n   ‸${REST.slice(3)}`],
    ['over whole lines', `${TOP}\n‸      old:\n        a: b\n‸${REST}`],
    ['over a field', `${TOP}\n      ‸old:\n        a: b‸\n${REST}`],
  ])('lands level with containers %s', (_, marked) => {
    for (const [form, clipboard] of Object.entries(forms))
      expect(paste(marked, clipboard), form).toBe(`${TOP}\n${indented(snippet, 6)}\n${REST}`);
  });
});

it.each([
  [
    'an item joins its list',
    'a:\n  - b: 1\n    c: 2\n    ‸\nd: 1',
    '- b: 2\n  c: 3',
    'a:\n  - b: 1\n    c: 2\n  - b: 2\n    c: 3\nd: 1',
  ],
  ['an item joins a list level with its key', 'a:\n  ‸\n- b: 1', '- b: 2', 'a:\n- b: 2\n- b: 1'],
  ['an item takes the hyphen that was typed', 'a:\n  - ‸', '- b: 1\n  c: 2', 'a:\n  - b: 1\n    c: 2'],
  ['fields follow a hyphen', 'a:\n  - ‸', 'b: 1\nc: 2', 'a:\n  - b: 1\n    c: 2'],
  ['a script joins a block of text', 'a: |\n  x\n  ‸\nb: 1', 'if y\n\tz\nfi', 'a: |\n  x\n  if y\n  \tz\n  fi\nb: 1'],
  ['a script starts a block of text', 'a:\n  - |‸\n', 'x\n  y', 'a:\n  - |\n    x\n      y\n'],
  ['a script at the left edge', 'a: |\n  x\n‸\nb: 1', 'y\nz', 'a: |\n  x\n  y\n  z\nb: 1'],
  ['a field at the left edge ends a block of text', 'a: |\n  x\n‸b: 1', 'c: 1\n', 'a: |\n  x\nc: 1\nb: 1'],
  ['a whole file replaces another', '‸a:\n  b: 1\n‸', '  c:\n    d: 1\n', 'c:\n  d: 1\n'],
  ['a further document starts at the edge', 'a:\n  b: 1\n  ‸', '---\nc:\n  d: 1\n', 'a:\n  b: 1\n---\nc:\n  d: 1\n'],
  ['a value stays in its line', 'image: ‸old‸ # why', 'busybox:1.37', 'image: busybox:1.37 # why'],
  ['a key stays before its value', 'a:\n  ‸b', 'c: ', 'a:\n  c: b'],
  ['words stay in a comment', 'a: 1 # ‸', 'note: this', 'a: 1 # note: this'],
  [
    'indented lines keep a depth that fits',
    'a:\n  b:\n    c: 1\n‸d: 1',
    '  e: 1\n',
    'a:\n  b:\n    c: 1\n  e: 1\nd: 1',
  ],
])('%s', (_, marked, clipboard, expected) => expect(paste(marked, clipboard)).toBe(expected));

it('puts back whatever was cut', () => {
  const text = 'a:\n  - b: |\n      x\n    c: 1\nd:\n  e: 2\n';
  for (let from = 0; from < text.length; from++)
    for (let to = from + 1; to <= text.length; to++) {
      noteCopy({ text, from, to });
      expect(paste(`${text.slice(0, from)}‸${text.slice(to)}`, text.slice(from, to))).toBe(text);
    }
});

it('moves the file’s own lines to another depth', () => {
  const text = 'a:\n    b:\n        c: 1\n';
  noteCopy({ text, from: text.indexOf('b'), to: text.length });
  expect(paste('d:\n  ‸', 'b:\n        c: 1\n')).toBe('d:\n  b:\n      c: 1\n');
});

it.each([
  ['    spec:', 6],
  ['    spec: # why', 6],
  ['  - name: a', 4],
  ['  - env:', 6],
  ['  - |', 4],
  ['  - sh', 2],
])('Enter after %j goes to column %i', (line, column) => expect(columnAfter(line)).toBe(column));
