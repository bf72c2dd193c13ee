import { expect, test } from 'vitest';
import { humanDuration } from './age';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

test.each([
  [0, '0s'],
  [119, '119s'],
  [2 * MINUTE, '2m'],
  [9 * MINUTE + 59, '9m59s'],
  [10 * MINUTE + 59, '10m'],
  [179 * MINUTE, '179m'],
  [3 * HOUR + MINUTE, '3h1m'],
  [8 * HOUR + MINUTE, '8h'],
  [47 * HOUR, '47h'],
  [2 * DAY + HOUR, '2d1h'],
  [8 * DAY + HOUR, '8d'],
  [731 * DAY, '2y1d'],
])('an age of %i s is %s', (seconds, text) => expect(humanDuration(seconds * 1000)).toBe(text));
