import { expect, it } from 'vitest';
import { contrast, legibleAccent } from './accent';
import { elementSnippet, iframeSnippet } from './embedding/snippet';
import { narrowed } from './range';

const lesson = { steps: ['a', 'b', 'c'].map((id) => ({ id })), scored: ['a', 'c'] };

it.each([
  ['a..b', 'ab', 'a'],
  ['b..', 'bc', 'c'],
  ['..a', 'a', 'a'],
  ['b', 'b', ''],
])('the range %s', (range, steps, scored) => {
  const result = narrowed(lesson, range);
  expect([result.steps.map(({ id }) => id).join(''), result.scored.join('')]).toEqual([steps, scored]);
});

it.each([
  ['a..d', ['all']],
  ['a..c', ['first']],
  ['b..', ['second']],
  ['b..c', []],
])('the range %s has the topics %j', (range, topics) => {
  const sittings = { a: { teaches: ['first'] }, c: { teaches: ['second'] } };
  const steps = ['a', 'b', 'c', 'd'].map((id) => ({ id, sitting: sittings[id] }));
  expect(narrowed({ steps, scored: [], teaches: ['all'] }, range).teaches).toEqual(topics);
});

it('a range that names no step, or runs backwards, is refused', () => {
  expect(() => narrowed(lesson, 'a..x')).toThrow('“x”');
  expect(() => narrowed(lesson, 'c..a')).toThrow('end before they begin');
});

it('an accent is kept where it is legible, and adjusted where it is not', () => {
  expect(legibleAccent('#800080', 'light')).toEqual([128, 0, 128]);
  expect(contrast(legibleAccent('ff0', 'light'), [255, 255, 255])).toBeGreaterThan(4.5);
  expect(contrast(legibleAccent('000', 'dark'), [18, 24, 34])).toBeGreaterThan(4.5);
  expect(legibleAccent('red;background:url(x)', 'light')).toBeUndefined();
});

it('a title stays text in a snippet', () => {
  const embed = { address: 'https://example.org/?a=1&b=2', options: {}, title: '"><script>', height: 1 };
  for (const snippet of [iframeSnippet(embed), elementSnippet(embed)])
    expect(snippet).toContain('title="&#34;&#62;&#60;script&#62;"');
});
