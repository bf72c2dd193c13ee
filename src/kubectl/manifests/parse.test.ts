import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDocuments } from './documents';
import { manifestHints } from './hints';
import { parseManifests } from './parse';

const AGENT = `apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  template:
    spec:
      containers:
        - name: main
          image: busybox:1.36
          command: ["sh", "-c"]
`;

const errorsOf = (text: string) => parseManifests(text, 'a.yaml').errors.map((error) => error.message);

describe('values', () => {
  it.each([
    ['YAML 1.1 booleans', '[yes, N, off, "yes", yEs]', [true, false, false, 'yes', 'yEs']],
    ['numbers', '[0644, 0x1F, 1_000, 1e3, .5, 08, -2]', [420, 31, 1000, 1000, 0.5, 8, -2]],
    ['what stays text', '[1:30, 2001-01-01, 1.2.3, !!str 1, é]', ['1:30', '2001-01-01', '1.2.3', '1', 'é']],
    ['the last of two equal keys', 'a: {b: 1}\na: {c: 2}', { a: { c: 2 } }],
    [
      'a merge, which overrides earlier keys only',
      'x: &x {a: 1, b: 1}\nz: {a: 2, <<: *x, b: 2}',
      { x: { a: 1, b: 1 }, z: { a: 1, b: 2 } },
    ],
    [
      'block scalars',
      'a: |\n  x\n\n   z\nb: >-\n  x\n  z\n\n  w\nc: |+\n  x\n\n',
      { a: 'x\n\n z\n', b: 'x z\nw', c: 'x\n\n' },
    ],
    ['strings over several lines', "a: x\n  z\nb: \"x\\\n  z\\u00e9\"\nc: 'it''s'", { a: 'x z', b: 'xzé', c: "it's" }],
    ['a list level with its key', 'a:\n- b: 1\n- c', { a: [{ b: 1 }, 'c'] }],
    ['flow style that starts like JSON', '{a: [b], c}', { a: ['b'], c: null }],
    ['__proto__ as a key', '__proto__: {a: 1}', JSON.parse('{"__proto__": {"a": 1}}')],
  ])('reads %s', (_, text, value) => {
    expect(readDocuments(text)).toEqual({ values: [value] });
  });
});

describe('forms of one manifest', () => {
  const { object } = parseManifests(AGENT, 'a.yaml').manifests[0];
  it.each([
    ['CRLF', AGENT.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${AGENT}`],
    ['JSON', JSON.stringify(object, null, '\t')],
    ['empty documents around it', `---\n# nothing\n--- # more\n${AGENT}---\n`],
    ['a List', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [object] })],
    ['every line indented', AGENT.replace(/^/gm, '   ')],
  ])('%s', (_, text) => {
    expect(parseManifests(text, 'a.yaml')).toMatchObject({
      manifests: [{ object, resource: { plural: 'daemonsets' } }],
      errors: [],
    });
    expect(manifestHints(text)).toEqual([]);
  });
});

describe('broken YAML', () => {
  // The messages are those of kubectl v1.34.3.
  it.each([
    ['a tab', '  name: agent', '\tname: agent', 'line 4: found character that cannot start any token', 4, 'tab'],
    [
      'a tab after a value',
      '          image',
      '\timage',
      'line 10: found a tab character that violates indentation',
      10,
      'tab',
    ],
    [
      'one space too many',
      ' image',
      '  image',
      'line 10: mapping values are not allowed in this context',
      10,
      'indented further',
    ],
    ['one space too few', '  image', ' image', "line 9: did not find expected '-' indicator", 10, 'line up'],
    ['no colon', 'image: ', 'image ', "line 11: could not find expected ':'", 10, 'lacks the colon'],
    ['no space after the colon', 'kind: ', 'kind:', "line 3: could not find expected ':'", 2, 'space must follow'],
    ['an unclosed quote', 'name: main', "name: 'main", 'line 12: found unexpected end of stream', 9, 'never closed'],
    ['an unclosed bracket', '"-c"]', '"-c"', "line 11: did not find expected ',' or ']'", 11, 'not closed'],
    [
      'a pasted prompt',
      'apiVersion',
      '$ cat a.yaml\napiVersion',
      'line 2: mapping values are not allowed in this context',
      1,
      'prompt',
    ],
    [
      'non-breaking spaces',
      '          image',
      '          \u00a0\n\u00a0image',
      "line 11: could not find expected ':'",
      10,
      'non-breaking',
    ],
    ['an unknown anchor', 'agent', '*agent', "unknown anchor 'agent' referenced", 4, 'anchor'],
    [
      'a placeholder',
      'agent',
      '{{ name }}',
      'invalid map key: map[interface {}]interface {}{"name":interface {}(nil)}',
      4,
      'Helm',
    ],
  ])('%s', (_, from, to, message, line, cause) => {
    const text = AGENT.replace(from, to);
    expect(errorsOf(text)).toEqual([`error parsing a.yaml: error converting YAML to JSON: yaml: ${message}`]);
    expect(manifestHints(text)).toEqual([{ line, message: expect.stringContaining(cause) }]);
  });

  it('keeps the documents before the broken one, and numbers lines from its start', () => {
    const text = `${AGENT}---\na: b\n c: d\n---\n${AGENT}`;
    expect(parseManifests(text, 'a.yaml').manifests).toHaveLength(1);
    expect(errorsOf(text)[0]).toContain('yaml: line 2: mapping values');
    expect(manifestHints(text)[0].line).toBe(14);
  });

  it("reports broken JSON in Go's words", () => {
    expect(errorsOf('{"a": 1 "b": 2}')).toEqual([
      `error parsing a.yaml: json: offset 9: invalid character '"' after object key:value pair`,
    ]);
  });
});

describe('valid YAML that means something else', () => {
  it.each([
    ['curly quotes', '"sh"', '“sh”', 11, 'curly'],
    ['a field indented too little', '      containers', '    containers', 8, 'under spec.template.spec'],
    ['a field in the wrong case', 'containers', 'Containers', 8, 'write containers'],
    ['a list without hyphens', '- name', '  name', 9, 'hyphen'],
    ['a value for a map', '      containers', '      nodeSelector: 3\n      containers', 8, 'keys with their values'],
    ['an unquoted boolean', 'name: main', 'name: no', 9, 'Write "no"'],
    ['an indented first line', 'apiVersion', ' apiVersion', 2, 'ignores the rest'],
  ])('%s', (_, from, to, line, cause) => {
    expect(manifestHints(AGENT.replace(from, to))).toContainEqual({ line, message: expect.stringContaining(cause) });
  });

  it('leaves typography in comments and strings alone', () => {
    expect(
      manifestHints(
        `# “note”\n${AGENT}          args:\n            - "“a”\u00a0"\n            - |\n              $ ls “b”\n`,
      ),
    ).toEqual([]);
  });
});

describe('bounds', () => {
  const aliases = Array.from(
    { length: 9 },
    (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join()}]\n`,
  ).join('');
  it.each([
    ['nesting', '['.repeat(5000), 'nests deeper'],
    ['nesting in JSON', '{"a":'.repeat(5000), 'nests deeper'],
    ['aliases of aliases', `a0: &a0 x\n${aliases}`, 'expands to more'],
    ['aliases of a long string', `a: &a ${'x'.repeat(100_000)}\nb: [${'*a,'.repeat(1000)}]`, 'expands to more'],
    ['size', 'a'.repeat(2 ** 21), 'is larger'],
  ])('refuses too much %s', (_, text, reason) => {
    expect(errorsOf(text)).toEqual([expect.stringContaining(reason)]);
  });

  it('never throws, whatever is typed into a manifest', () => {
    const noise = fc.string({ unit: fc.constantFrom(...' \t\n:-"\'[]{},#&*!|>%?\\“'.split('')), maxLength: 6 });
    const property = fc.property(fc.nat(AGENT.length), noise, (at, typed) => {
      const text = AGENT.slice(0, at) + typed + AGENT.slice(at);
      const broken = errorsOf(text).some((message) => message.includes('converting YAML'));
      expect(manifestHints(text).length).toBeGreaterThanOrEqual(Number(broken));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it('does not blame a quote inside a block for a mistake further down', () => {
  const [hint] = manifestHints('a: |\n  b: "c\nd: e\n f: g\n');
  expect(hint.line).toBe(4);
});
