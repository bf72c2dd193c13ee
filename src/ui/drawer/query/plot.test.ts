import { expect, test } from 'vitest';
import { Plot } from './plot';

const MINUTE = 60_000;
const plotOf = (minutes: number[], ...series: (number | null)[][]) =>
  new Plot({
    times: minutes.map((minute) => minute * MINUTE),
    series: series.map((values) => ({ labels: {}, values })),
    seriesCount: series.length,
  });

test.each([
  [
    [0.25, 3.25],
    [1, 2, 3],
  ],
  [
    [7, 37],
    [10, 20, 30],
  ],
  [
    [100, 1540],
    [360, 720, 1080, 1440],
  ],
])('the ticks of minutes %j are round times', (ends, ticks) =>
  expect(plotOf(ends, [1, 1]).ticks()).toEqual(ticks.map((minute) => minute * MINUTE)),
);

test('a line is steps placed by time, with gaps where there is no number', () => {
  const values = [0, 0, 2, NaN, null, 1];
  expect(plotOf([0, 5, 10, 11, 50, 97], values).path(values)).toBe('M0.00 100.00H10.00V0.00H11.00M97.00 50.00H100.00');
});

test('a pointer reads the value that holds under it, or a brief change that is near', () => {
  const plot = plotOf([0, 20, 40, 40.25, 60, 97], [0, 0, 1, 0, 0, 0]);
  expect([-5, 35, 39, 41, 105].map((x) => plot.timeNear(x, 2) / MINUTE)).toEqual([0, 20, 40, 40.25, 97]);
  expect(plot.stops().map((time) => time / MINUTE)).toEqual([0, 40, 40.25, 97]);
});

test('a reading starts with the series nearest the pointer, or else with those that changed', () => {
  const plot = plotOf([0, 1], [4, 4], [1, null], [0, 2], [0, 0]);
  expect(plot.seriesAt(1, 90)).toEqual([3, 2, 0]);
  expect(plot.seriesAt(1)).toEqual([2, 0, 3]);
});
