import type { Outcome } from '../../../src/workstation/headless';
import { AGE, maskedLines, RANDOM_SUFFIX, TEMPLATE_HASH } from './mask';

export interface RecordedStep {
  command: string;
  /** One for each real cluster that ran it. */
  runs: Outcome[];
}

const same = (a: string[], b: string[]): boolean => a.join('\n') === b.join('\n');
const count = (lines: string[], line: string): number => lines.filter((each) => each === line).length;

function transcript(command: string, { stdout, stderr, exitCode }: Outcome): string[] {
  return [
    ...maskedLines(command, stdout).map((line) => `stdout: ${line}`),
    ...maskedLines(command, stderr).map((line) => `stderr: ${line}`),
    `exit code: ${exitCode}`,
  ];
}

/** Where real runs differ, the lab may fall between them: it prints all that they share, and no more than the longest. */
function liesBetween(lab: string[], real: string[][]): boolean {
  const least = (line: string): number => Math.min(...real.map((run) => count(run, line)));
  const shared = real[0]!.slice(0, -1).filter((line) => least(line) > 0);
  return (
    shared.length > 0 &&
    shared.every((line) => count(lab, line) >= least(line)) &&
    real.some((run) => run.at(-1) === lab.at(-1)) &&
    real.some((run) => run.length >= lab.length)
  );
}

/** The lab's transcript of a step, and the real one to hold it to. They are equal where the two agree. */
export function transcripts({ command, runs }: RecordedStep, outcome: Outcome): { lab: string[]; real: string[] } {
  const lab = transcript(command, outcome);
  const real = runs.map((run) => transcript(command, run));
  const varies = real.some((run) => !same(run, real[0]!));
  const agrees = real.some((run) => same(run, lab)) || (varies && liesBetween(lab, real));
  return { lab, real: agrees ? lab : real[0]! };
}

/** Lines with their padding, under masks that keep each cell's width. */
function paddedLines(output: string): string[] {
  return output
    .replace(TEMPLATE_HASH, (hash) => '#'.repeat(hash.length))
    .replace(RANDOM_SUFFIX, '-#####')
    .replace(new RegExp(String.raw`(?<= {3})${AGE}$`, 'gm'), '<age>')
    .replace(/\b[\da-f-]{32,}\b|(?<=\w{3}, )\d\d \w{3}|\w{3}(?=, \d\d )/g, (text) => '#'.repeat(text.length))
    .replace(/\d/g, '0')
    .split('\n')
    .sort();
}

/** The lab's padded lines and a real run's, if there is a run whose cells are all as wide as the lab's. */
export function layouts({ runs }: RecordedStep, { stdout }: Outcome): { lab: string[]; real: string[] } | undefined {
  const cells = (lines: string[]): string[] => lines.map((line) => line.replace(/\s+/g, ' ').trim()).sort();
  const lab = paddedLines(stdout);
  const real = runs.map((run) => paddedLines(run.stdout)).find((lines) => same(cells(lines), cells(lab)));
  return real && /\S\s{2}/.test(stdout) ? { lab, real } : undefined;
}

/** How each stream ends: in nothing, in text, or in so many newlines. */
export function endings({ stdout, stderr }: Outcome): (number | 'empty')[] {
  return [stdout, stderr].map((text) => (text === '' ? 'empty' : /\n*$/.exec(text)![0].length));
}
