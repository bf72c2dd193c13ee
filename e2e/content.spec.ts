import { readdirSync } from 'node:fs';
import { expect, PROGRAM, ROOT, test } from './cli/program';

// This takes one core for some minutes, so it runs beside the browser tests and not before them.
test('every lesson, 200 drills and the exam tasks can be played without a problem', ({ scratch }) => {
  test.slow();
  const report = scratch.shell(`"${process.execPath}" "${PROGRAM}" replay --check-content`, ROOT);
  const lessons = readdirSync('content', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const { name } of lessons) expect(report).toMatch(new RegExp(`^${name}: .*, 0 problems$`, 'm'));
  expect(report).toMatch(/^drills: 200 seeds, .*, 0 problems$/m);
  expect(report).toMatch(/^exams: \d+ tasks, .*, 0 problems$/m);
});
