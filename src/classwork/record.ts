// How one learner has got on with an assignment. Starting a lesson over takes nothing out of it.

import { z } from 'zod/mini';
import { LIMITS } from '../base/limits';
import type { Progress, StepProgress } from '../protocol/progress';
import { seal, unsealVersioned } from './sealed';

/** A step that has been opened. Help and time count only until it is passed. */
export interface StepRecord {
  passed: boolean;
  taskPassed: boolean;
  solution: boolean;
  reasons: boolean;
  hints: number;
  seconds: number;
  /** The options chosen for each question, in order. */
  answers: ReadonlyMap<string, number[]>;
}

/** By step id. */
export type PartRecord = ReadonlyMap<string, StepRecord>;

export interface LearnerRecord {
  /** Drawn when the assignment is first opened. It gives the learner's own seeds, and tells namesakes apart. */
  id: number;
  name: string;
  /** In the order of the assignment's parts. */
  parts: PartRecord[];
}

const VERSION = 1;
const IDS = 1e9;
const FLAGS = ['passed', 'taskPassed', 'solution', 'reasons'] as const;

export function newRecord(parts: number): LearnerRecord {
  return { id: Math.floor(Math.random() * IDS), name: '', parts: Array.from({ length: parts }, () => new Map()) };
}

export function stepRecordOf(progress: StepProgress, seconds = 0): StepRecord {
  return {
    passed: progress.passed === true,
    taskPassed: progress.taskPassed === true,
    solution: progress.solutionShown === true,
    reasons: progress.reasonsShown === true,
    hints: progress.hintsShown ?? 0,
    seconds,
    answers: new Map(Object.entries(progress.answers ?? {})),
  };
}

/** What a part goes on from. It leaves out the reasons, which would end an exam task that has been begun again. */
export function progressIn(part: PartRecord): Progress {
  const entries = [...part].map(([id, step]): [string, StepProgress] => [
    id,
    {
      passed: step.passed,
      taskPassed: step.taskPassed,
      solutionShown: step.solution,
      hintsShown: step.hints,
      answers: Object.fromEntries(step.answers),
    },
  ]);
  return Object.fromEntries(entries);
}

function mergeMaps<V>(
  earlier: ReadonlyMap<string, V>,
  later: ReadonlyMap<string, V>,
  merge: (earlier: V, later: V) => V,
): Map<string, V> {
  const merged = new Map(earlier);
  for (const [key, value] of later) merged.set(key, merged.has(key) ? merge(merged.get(key)!, value) : value);
  return merged;
}

/** `copy`: both count the time from the same start. `more`: the later one's time comes on top. */
export type Overlap = 'copy' | 'more';

function mergeStep(earlier: StepRecord, later: StepRecord, overlap: Overlap): StepRecord {
  const answers = mergeMaps(earlier.answers, later.answers, (first, next) => [...new Set([...first, ...next])]);
  if (earlier.passed) return { ...earlier, answers };
  return {
    passed: later.passed,
    taskPassed: earlier.taskPassed || later.taskPassed,
    solution: earlier.solution || later.solution,
    reasons: earlier.reasons || later.reasons,
    hints: Math.max(earlier.hints, later.hints),
    seconds: overlap === 'more' ? earlier.seconds + later.seconds : Math.max(earlier.seconds, later.seconds),
    answers,
  };
}

export function mergePart(earlier: PartRecord, later: PartRecord | undefined, overlap: Overlap): PartRecord {
  return mergeMaps(earlier, later ?? new Map<string, StepRecord>(), (a, b) => mergeStep(a, b, overlap));
}

/** It has the later one's id. */
export function mergeRecords(earlier: LearnerRecord, later: LearnerRecord): LearnerRecord {
  const overlap = earlier.id === later.id ? 'copy' : 'more';
  return {
    id: later.id,
    name: later.name || earlier.name,
    parts: earlier.parts.map((part, place) => mergePart(part, later.parts[place], overlap)),
  };
}

const count = z.int().check(z.minimum(0));
const packedStep = z.tuple([z.string(), count, count, count], z.tuple([z.string(), count], count));

export const packedRecord = z.tuple([
  count,
  z.string().check(z.maxLength(LIMITS.nameCharacters)),
  z.array(z.array(packedStep)),
]);
type Packed = z.infer<typeof packedRecord>;
type PackedStep = z.infer<typeof packedStep>;

function packStep([id, step]: [string, StepRecord]): PackedStep {
  const flags = FLAGS.reduce((sum, flag, bit) => sum + (step[flag] ? 2 ** bit : 0), 0);
  const answers = [...step.answers].flatMap(([question, [first, ...others]]) =>
    first === undefined ? [] : [[question, first, ...others] satisfies [string, number, ...number[]]],
  );
  return [id, flags, step.hints, step.seconds, ...answers];
}

function unpackStep([id, flags, hints, seconds, ...answers]: PackedStep): [string, StepRecord] {
  const has = (flag: (typeof FLAGS)[number]): boolean => (flags & (2 ** FLAGS.indexOf(flag))) !== 0;
  return [
    id,
    {
      passed: has('passed'),
      taskPassed: has('taskPassed'),
      solution: has('solution'),
      reasons: has('reasons'),
      hints,
      seconds,
      answers: new Map(answers.map(([question, ...options]) => [question, options])),
    },
  ];
}

export function packRecord({ id, name, parts }: LearnerRecord): Packed {
  return [id, name, parts.map((part) => [...part].map(packStep))];
}

export function unpackRecord([id, name, parts]: Packed): LearnerRecord {
  return { id, name, parts: parts.map((part) => new Map(part.map(unpackStep))) };
}

/** As the browser and a course platform keep it. */
export const encodeRecord = (record: LearnerRecord): string => `${VERSION}-${seal(packRecord(record))}`;

export function decodeRecord(text: string): LearnerRecord {
  return unpackRecord(unsealVersioned(text, VERSION, packedRecord, 'The stored progress of this assignment'));
}
