import { readdirSync } from 'node:fs';
import { expect, PROGRAM, ROOT, test } from './cli/program';

// The first 45 drills have every kind of fault, and each kind is played in every way that it lists.
const RUNS = [
  { flags: '--drills 45', drills: 45, tag: [] },
  { flags: '', drills: 200, tag: ['@extra'] },
];

// This takes one core for a minute or more, so it runs beside the browser tests and not before them.
for (const { flags, drills, tag } of RUNS)
  test(`every lesson, ${drills} drills and the exam tasks can be played without a problem`, { tag }, ({ scratch }) => {
    test.slow();
    const report = scratch.shell(`"${process.execPath}" "${PROGRAM}" replay --check-content ${flags}`, ROOT);
    const lessons = readdirSync('content', { withFileTypes: true }).filter((entry) => entry.isDirectory());
    for (const { name } of lessons) expect(report).toMatch(new RegExp(`^${name}: .*, 0 problems$`, 'm'));
    expect(report).toMatch(new RegExp(`^drills: ${drills} seeds, 22 kinds of fault, .*, 0 problems$`, 'm'));
    expect(report).toMatch(/^exams: \d+ tasks, .*, 0 problems$/m);
  });
