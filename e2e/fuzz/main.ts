// npm run fuzz -- [--seed N] [--runs N] [TARGET...]

import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { Capped } from '../limits/capped';
import { TARGETS } from './targets';

/** The page restarts a worker that has been silent for as long. */
const PATIENCE = 15_000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: `${Date.now() % 1e9}` }, runs: { type: 'string', default: '1000' } },
});
const [seed, numRuns] = [Number(values.seed), Number(values.runs)];
const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
if (!Number.isInteger(seed) || !(numRuns >= 1) || names.some((name) => !Object.hasOwn(TARGETS, name))) {
  console.error(`Usage: npm run fuzz -- [--seed N] [--runs N] [${Object.keys(TARGETS).join('|')}]...`);
  process.exit(2);
}

console.log(`seed ${seed}, ${numRuns} runs of each target`);
const capped = new Capped(PATIENCE);
for (const name of names) {
  const { failed, counterexample, errorInstance } = await fc.check(TARGETS[name]!(capped), { seed, numRuns });
  console.log(
    failed ? `FAIL ${name}: ${JSON.stringify(counterexample?.[0])}\n${String(errorInstance)}` : `ok   ${name}`,
  );
  if (failed) process.exitCode = 1;
}
capped.close();
