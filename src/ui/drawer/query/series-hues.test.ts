import { expect, it } from 'vitest';
import { huesOf } from './series-hues';

it('gives a series the same hue wherever it stands', () => {
  const [a, b] = ['a', 'b'].map((node) => ({ labels: { node } }));
  const [first, second] = huesOf([a, b]);
  expect(first).not.toBe(second);
  expect(huesOf([b, a])).toEqual([second, first]);
});
