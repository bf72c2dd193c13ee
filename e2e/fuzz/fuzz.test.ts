import fc from 'fast-check';
import { afterAll, it } from 'vitest';
import { Capped } from '../limits/capped';
import { TARGETS } from './targets';

const capped = new Capped();
afterAll(() => capped.close());

it.each(Object.keys(TARGETS))('any input to %s gives a result or a clean error', async (name) => {
  await fc.assert(TARGETS[name](capped), { seed: 1, numRuns: 25 });
});
