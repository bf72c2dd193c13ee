// An assignment's parts, joined with the lessons that they name.

import { LEVELS, parseDrillId } from '../drills/id';
import { parseExamId } from '../exams/id';
import { EXAM_TASKS } from '../exams/tasks';
import type { LabResult } from '../protocol/embed';
import type { Lesson, Step } from '../protocol/lesson';
import { resultOfSteps } from '../protocol/result';
import { isScored, stepsInRange } from '../protocol/steps';
import { type Assignment, lessonIdOf, OWN_SEED, type Part } from './assignment';
import type { LearnerRecord, PartRecord } from './record';

export interface LoadedPart extends Part {
  /** From 0. */
  place: number;
  title: string;
  /** Which steps, where they are not all of the lesson's. */
  extent?: string;
  /** Made from a seed: it has one step, whose title depends on the seed. */
  seeded: boolean;
  minutes: number;
  whole: Lesson;
  assigned: Step[];
}

function seededTitle(part: Part, id: string): string | undefined {
  const drill = parseDrillId(id);
  const exam = EXAM_TASKS.find(({ task }) => task === parseExamId(id)?.task);
  if (exam) return `Exam task: ${exam.title}`;
  return drill && `${LEVELS[drill.level - 1]!.name} drill${part.lesson.includes(OWN_SEED) ? '' : ` ${drill.seed}`}`;
}

function extentOf({ steps }: Lesson, assigned: Step[]): string | undefined {
  if (assigned.length === steps.length) return undefined;
  const [first, last] = [assigned[0]!.title, assigned.at(-1)!.title];
  return assigned.length === 1 ? `The step “${first}”` : `From “${first}” to “${last}”`;
}

export type LessonSource = (id: string, address: Pick<Part, 'steps'>) => Promise<Lesson>;

export function loadParts({ parts }: Assignment, learnerId: number, lessonOf: LessonSource): Promise<LoadedPart[]> {
  return Promise.all(
    parts.map(async (part, place) => {
      const whole = await lessonOf(lessonIdOf(part, place, learnerId), { steps: part.steps });
      const assigned = stepsInRange(whole, part.steps ?? '..');
      const title = seededTitle(part, whole.id);
      return {
        ...part,
        place,
        title: title ?? whole.title,
        extent: extentOf(whole, assigned),
        seeded: title !== undefined,
        minutes: Math.max(1, Math.round((whole.minutes * assigned.length) / whole.steps.length)),
        whole,
        assigned,
      };
    }),
  );
}

export const titleOfStep = (part: LoadedPart, step: Step): string => (part.seeded ? part.title : step.title);

/** Names a step in the whole assignment, such as `2.incident`. */
export const stepKey = ({ place }: LoadedPart, { id }: Pick<Step, 'id'>): string => `${place + 1}.${id}`;

export interface Standing {
  passed: number;
  total: number;
  /** A part with nothing to pass is done once its last step has been opened. */
  done: boolean;
}

export function standingIn({ assigned }: LoadedPart, record: PartRecord): Standing {
  const scored = assigned.filter(isScored);
  const passed = scored.filter(({ id }) => record.get(id)?.passed).length;
  const done = scored.length === 0 ? record.has(assigned.at(-1)!.id) : passed === scored.length;
  return { passed, total: scored.length, done };
}

/** The whole assignment as one lesson's result, for a page or a course platform that embeds it. */
export function resultOfAssignment(parts: LoadedPart[], record: LearnerRecord): LabResult {
  const scored = parts.flatMap((part) =>
    part.assigned.filter(isScored).map((step) => {
      const { passed, solution } = record.parts[part.place]!.get(step.id) ?? {};
      return { id: stepKey(part, step), passed, solutionShown: solution };
    }),
  );
  const result = resultOfSteps('assignment', scored);
  if (scored.length > 0) return result;
  return { ...result, complete: parts.every((part) => standingIn(part, record.parts[part.place]!).done) };
}

/** The lesson as the page shows it. The worker keeps the solutions, since it builds a step's start from them. */
export function withAllowedHelp(lesson: Lesson, { hints, solutions }: Assignment): Lesson {
  const withheld = {
    ...(!hints && { hints: [], leads: undefined }),
    ...(!solutions && { solution: [], fileSolution: undefined }),
  };
  return {
    ...lesson,
    steps: lesson.steps.map((step) => ({ ...step, task: step.task && { ...step.task, ...withheld } })),
  };
}
