// What an instructor wants to know of a class: how each step went, and which answers were wrong.

import type { Question, Step } from '../protocol/lesson';
import { canBePassed, questionsOf } from '../protocol/steps';
import { type LoadedPart, titleOfStep } from './parts';
import type { LearnerRecord, StepRecord } from './record';

export interface Column {
  part: LoadedPart;
  step: Step;
  title: string;
}

export type Outcome =
  | 'passed'
  | 'passed after a wrong answer'
  | 'passed with hints'
  | 'passed with the solution'
  | 'not passed'
  | 'read'
  | 'not opened';

export function columnsOf(parts: LoadedPart[]): Column[] {
  return parts.flatMap((part) => part.assigned.map((step) => ({ part, step, title: titleOfStep(part, step) })));
}

export function recordAt({ part, step }: Column, record: LearnerRecord): StepRecord | undefined {
  return record.parts[part.place]!.get(step.id);
}

export function outcomeOf({ step }: Column, record: StepRecord | undefined): Outcome {
  if (!record) return 'not opened';
  if (!canBePassed(step)) return 'read';
  if (!record.passed) return 'not passed';
  if (record.solution) return 'passed with the solution';
  if (record.hints > 0 || record.reasons) return 'passed with hints';
  const isMissed = (question: Question): boolean =>
    question.kind === 'quiz' && question.options[firstAnswer(question, record) ?? -1]?.correct === false;
  return questionsOf(step).some(isMissed) ? 'passed after a wrong answer' : 'passed';
}

export function firstAnswer({ id }: Question, record: StepRecord | undefined): number | undefined {
  return record?.answers.get(id)?.[0];
}

export function secondsOf({ parts }: LearnerRecord): number {
  return parts.flatMap((part) => [...part.values()]).reduce((sum, { seconds }) => sum + seconds, 0);
}

export interface HardStep {
  column: Column;
  opened: number;
  notPassed: number;
  withSolution: number;
  withHints: number;
  medianSeconds: number;
}

function median(numbers: number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** The steps that somebody did not pass unaided. First come those that most people left, or passed only with the solution. */
export function hardSteps(columns: Column[], records: LearnerRecord[]): HardStep[] {
  const steps = columns.flatMap((column) => {
    const opened = records.flatMap((record) => recordAt(column, record) ?? []);
    const count = (outcome: Outcome): number => opened.filter((each) => outcomeOf(column, each) === outcome).length;
    const [notPassed, withSolution, withHints] = [
      count('not passed'),
      count('passed with the solution'),
      count('passed with hints'),
    ];
    if (notPassed + withSolution + withHints === 0) return [];
    const medianSeconds = median(opened.map(({ seconds }) => seconds));
    return { column, opened: opened.length, notPassed, withSolution, withHints, medianSeconds };
  });
  const stuck = (step: HardStep): number => step.notPassed + step.withSolution;
  return steps.sort((a, b) => stuck(b) - stuck(a) || b.notPassed - a.notPassed || b.withHints - a.withHints);
}

export interface WrongAnswer {
  column: Column;
  question: Question;
  option: number;
  chosen: number;
  answered: number;
}

/** The wrong options that were somebody's first answer, the commonest first. */
export function wrongAnswers(columns: Column[], records: LearnerRecord[]): WrongAnswer[] {
  const answers = columns.flatMap((column) =>
    questionsOf(column.step).flatMap((question) => {
      const firsts = records.flatMap((record) => firstAnswer(question, recordAt(column, record)) ?? []);
      return question.options.flatMap(({ correct }, option) => {
        const chosen = firsts.filter((first) => first === option).length;
        return correct || chosen === 0 ? [] : { column, question, option, chosen, answered: firsts.length };
      });
    }),
  );
  return answers.sort((a, b) => b.chosen - a.chosen);
}
