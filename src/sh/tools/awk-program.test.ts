import { expect, test } from 'vitest';
import { Bench, START } from '../testing';

const awk = async (program: string, bench = new Bench()) => {
  const { stdout, stderr } = await bench.run(`echo 'rand() 8' | awk '${program}'`);
  expect(stderr).toBe('');
  return stdout;
};

test.each([
  ['{print "call rand()"}', 'call rand()\n'],
  ['{print "\\" systime()", "srand()"}', '" systime() srand()\n'],
  ['/"|^rand()\\(/ {print "matched", (rand() < 1)}', 'matched 1\n'],
  ['{ if ($2) sub(/rand()/, "x"); print }', 'x() 8\n'],
  ['# a " and rand()\n{print systime()}', `${START / 1000}\n`],
  ['{print $2 / 2, systime() / systime(), ($2) / 4, systime ()}', `4 1 2 ${START / 1000}\n`],
  ['function myrand() { return 7 } {operand = 1; print myrand(), operand}', '7 1\n'],
  ['BEGIN {srand(5); a = rand(); print srand(5), a == rand(); srand(6); print a == rand()}', '5 1\n0\n'],
  ['BEGIN {srand(); print srand()}', `${START / 1000}\n`],
])('%s', async (program, stdout) => expect(await awk(program)).toBe(stdout));

test('rand() depends on the virtual time alone', async () => {
  const program = 'BEGIN {print rand(), rand()}';
  // Saved containers drew these numbers, and must draw them again when they are replayed.
  expect(await awk(program)).toBe('0.269465 0.902247\n');
  expect(await awk(program, Object.assign(new Bench(), { now: START + 1 }))).not.toBe('0.269465 0.902247\n');
});
