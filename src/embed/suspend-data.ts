// Progress in the 4,096 characters that SCORM 1.2 gives it: `1|STAMP|STEP|ENTRY|…`. An entry is the hash of a step's
// id, its flags and hints, and the options chosen for each of its questions.

import { shortHash } from '../base/hash';
import type { Lesson, Step } from '../protocol/lesson';
import type { Progress, StepProgress } from '../protocol/progress';
import { answersTo, progressOf, questionsOf } from '../protocol/steps';

export const MOST_CHARACTERS = 4096;
const VERSION = 1;
const FLAGS = ['passed', 'taskPassed', 'solutionShown', 'reasonsShown'] as const;

export interface Suspended {
  /** Names the work, in some browser, that holds the cluster. Empty if the learner has only looked. */
  stamp: string;
  step?: string;
  progress: Progress;
}

function fieldsOf(step: Step, progress: StepProgress): string[] {
  const flags = FLAGS.reduce((sum, flag, bit) => sum + (progress[flag] ? 2 ** bit : 0), 0);
  const answers = questionsOf(step).map((question) =>
    answersTo(question, progress)
      .map((option) => option.toString(36))
      .join(''),
  );
  return [shortHash(step.id), (flags + 16 * (progress.hintsShown ?? 0)).toString(36), ...answers];
}

/** A lesson of hundreds of steps loses the chosen answers, and keeps its passes. */
export function encodeSuspended({ steps }: Lesson, { stamp, step, progress }: Suspended): string {
  const entries = steps
    .map((each) => fieldsOf(each, progressOf(progress, each.id)))
    .filter(([, flags, ...answers]) => flags !== '0' || answers.some(Boolean));
  const write = (fields?: number): string =>
    [VERSION, stamp, shortHash(step ?? ''), ...entries.map((entry) => entry.slice(0, fields).join(','))].join('|');
  const text = [write(), write(2)].find(({ length }) => length <= MOST_CHARACTERS);
  if (text === undefined)
    throw new Error('This lesson has too many steps for the course platform to keep its progress.');
  return text;
}

export function decodeSuspended({ steps }: Lesson, text: string): Suspended {
  if (parseInt(text) > VERSION) throw new Error('The course platform holds progress from a newer version of the lab.');
  if (!/^1\|\w*\|\w+(\|\w+,\w+[\w,]*)*$/.test(text))
    throw new Error('The progress that the course platform holds is damaged.');
  const [, stamp = '', current, ...entries] = text.split('|');
  const byHash = new Map(steps.map((step) => [shortHash(step.id), step]));
  const progress = entries.flatMap((entry): [string, StepProgress][] => {
    const [hash = '', state = '', ...chosen] = entry.split(',');
    const step = byHash.get(hash);
    if (!step) return [];
    const flags = parseInt(state, 36);
    const answers = questionsOf(step).flatMap(({ id }, index) =>
      chosen[index] ? [[id, Array.from(chosen[index], (digit) => parseInt(digit, 36))] as const] : [],
    );
    const set = FLAGS.filter((_, bit) => flags & (2 ** bit)).map((flag) => [flag, true] as const);
    return [[step.id, { ...Object.fromEntries(set), hintsShown: flags >> 4, answers: Object.fromEntries(answers) }]];
  });
  return { stamp, step: byHash.get(current ?? '')?.id, progress: Object.fromEntries(progress) };
}
