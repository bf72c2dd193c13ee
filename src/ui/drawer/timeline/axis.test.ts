import fc from 'fast-check';
import { expect, it } from 'vitest';
import { duration } from '../virtual-time';
import { across, Axis, boxOver, ticksOf } from './axis';

const HOUR = 3_600_000;

it('keeps a busy stretch to scale, however long the quiet after it', () => {
  const moments = [1000, 3000, 4000];
  for (const now of [60_000, HOUR, 100 * HOUR]) {
    const axis = new Axis(0, now, moments);
    expect(moments.map((time) => axis.placeOf(time))).toEqual(moments);
    expect(axis.length).toBe(7000);
    expect(axis.folds).toEqual([{ from: 4000, to: now }]);
  }
});

it('finds each time again at its place', () => {
  const time = fc.integer({ min: 0, max: 24 * HOUR });
  const property = fc.property(fc.array(time), time, time, (moments, now, asked) => {
    const axis = new Axis(0, now, moments);
    expect(axis.timeAt(axis.placeOf(asked))).toBe(Math.min(asked, now));
  });
  fc.assert(property, { seed: 1 });
});

it('cuts a bar to the viewport', () => {
  const viewport = { axis: new Axis(0, 6000, [3000]), from: 2000, span: 4000 };
  expect(boxOver(viewport, -HOUR, 3000)).toEqual({ left: '0%', width: '25%' });
  expect(boxOver(viewport, 5000)).toEqual({ left: '75%', width: '25%' });
  expect(boxOver(viewport, 0, 1000)).toBeUndefined();
});

it('marks round times, spaced by the room that there is', () => {
  const moments = Array.from({ length: 60 }, (_, second) => second * 1000);
  const viewport = { axis: new Axis(1500, 60_000, moments), from: 0, span: 58_500 };
  expect(ticksOf(viewport, 7)).toEqual([10_000, 20_000, 30_000, 40_000, 50_000]);
  expect(ticksOf(viewport, 2)).toEqual([30_000]);
});

it('keeps ticks on the ruler and clear of each other, however the axis is folded', () => {
  const time = fc.integer({ min: 1, max: HOUR });
  const property = fc.property(fc.array(time), time, fc.integer({ min: 1, max: 20 }), (moments, now, most) => {
    const axis = new Axis(0, now, moments);
    const viewport = { axis, from: 0, span: axis.length };
    const places = ticksOf(viewport, most).map((tick) => across(viewport, tick));
    for (const [index, place] of places.entries())
      expect((places[index + 1] ?? 100 + 50 / most) - place).toBeGreaterThan(95 / most);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  [-5, '0s'],
  [59_600, '1m'],
  [870_000, '14m 30s'],
  [12 * HOUR + 20_000, '12h'],
])('writes %d ms as %s', (ms, text) => expect(duration(ms)).toBe(text));
