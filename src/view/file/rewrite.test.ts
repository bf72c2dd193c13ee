import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import type { Json } from '../../base/json';
import { yamlToJson } from '../../base/yaml/values';
import { rewriteYaml } from './rewrite';

it.each([
  ['a value keeps its comment and quotes', 'a:   "x"  # why\n', { a: 'y' }, 'a:   "y"  # why\n'],
  ['a word that YAML would misread is quoted', 'a: x\n', { a: 'yes' }, 'a: "yes"\n'],
  [
    'a key goes above the comment on what follows',
    'a:\n  b: 1\n# next\nc: 2\n',
    { a: { b: 1, d: 3 }, c: 2 },
    'a:\n  b: 1\n  d: 3\n# next\nc: 2\n',
  ],
  ['a list follows the file’s indentation', 'a:\n- 1\n', { a: [1], b: [2] }, 'a:\n- 1\nb:\n- 2\n'],
  [
    'an item goes and the others keep their comments',
    'a:\n  - 1 # one\n  - 2\n  - 3 # three\n',
    { a: [1, 3] },
    'a:\n  - 1 # one\n  - 3 # three\n',
  ],
  ['an item comes first', 'a:\n  - 2 # two\n', { a: [1, 2] }, 'a:\n  - 1\n  - 2 # two\n'],
  ['the key on an item’s dash goes', '# top\na:\n  - b: 1\n    c: 2\n', { a: [{ c: 2 }] }, '# top\na:\n  - c: 2\n'],
  ['a flow map stays one', 'a: {b: 1} # flow\n', { a: { b: 1, c: 2 } }, 'a: {b: 1, c: 2} # flow\n'],
  ['a key follows a block of text', 'a: |\n  x\n\n  y\n', { a: 'x\n\ny\n', b: 1 }, 'a: |\n  x\n\n  y\nb: 1\n'],
  ['an empty value is filled', '# top\na:\nb: 1\n', { a: { c: 1 }, b: 1 }, '# top\na:\n  c: 1\nb: 1\n'],
  [
    'an anchor’s other use is left as it was',
    '# top\na: &x\n  k: 1\nb: *x\n',
    { a: { k: 2 }, b: { k: 1 } },
    '# top\na: &x\n  k: 2\nb:\n  k: 1\n',
  ],
  ['JSON stays JSON', '{"a": 1}\n', { a: 2 }, '{\n  "a": 2\n}\n'],
])('%s', (_, text, after, expected) => expect(rewriteYaml(text, yamlToJson(text), after)).toBe(expected));

it('reads back as the new value and keeps the comment on top, whatever the two values', () => {
  const key = fc.constantFrom('a', 'b', 'containers', 'constructor', 'on', 'x/y.z');
  const { map } = fc.letrec<{ value: Json; map: Json }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, true, 'no', '', 'a: b', '- c', '# d', 'e\nf\n'),
      tie('map'),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
    map: fc.dictionary(key, tie('value'), { minKeys: 1, maxKeys: 3, noNullPrototype: true }),
  }));
  const property = fc.property(map, map, fc.boolean(), (before, after, indentSeq) => {
    const text = rewriteYaml(`# top\n${stringify(before, { version: '1.1', indentSeq })}`, before, after);
    expect(yamlToJson(text)).toEqual(after);
    expect(text).toMatch(/^# top\n/);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
