import { expect, test } from 'vitest';
import { minutesAndSeconds } from './minutes';

test('a time is in minutes and seconds', () =>
  expect([0, 59.6, 247, 3900].map(minutesAndSeconds)).toEqual(['0:00', '1:00', '4:07', '65:00']));
