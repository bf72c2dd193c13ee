// What an instructor sets. All of it travels in one option of an address.

import { z } from 'zod/mini';
import { shortHash } from '../base/hash';
import { LIMITS } from '../base/limits';
import { SEEDS } from '../drills/id';
import { seal, unsealVersioned } from './sealed';

/** In the place of a drill's or an exam task's seed, it gives each learner a seed of their own. */
export const OWN_SEED = '*';

export interface Part {
  /** The id of a lesson, a drill or an exam task. */
  lesson: string;
  /** As in an address: `FIRST..LAST`. */
  steps?: string;
}

export interface Assignment {
  title: string;
  hints: boolean;
  solutions: boolean;
  parts: Part[];
}

const VERSION = 1;

const packedPart = z.tuple([z.string(), z.optional(z.string())]);

export const packedAssignment = z.tuple([
  z.string().check(z.maxLength(LIMITS.nameCharacters)),
  z.number(),
  z.number(),
  z.array(packedPart).check(z.minLength(1), z.maxLength(LIMITS.assignmentParts)),
]);
type Packed = z.infer<typeof packedAssignment>;

export function packAssignment({ title, hints, solutions, parts }: Assignment): Packed {
  const packed = parts.map(({ lesson, steps }): Packed[3][0] => (steps === undefined ? [lesson] : [lesson, steps]));
  return [title, Number(hints), Number(solutions), packed];
}

export function unpackAssignment([title, hints, solutions, parts]: Packed): Assignment {
  return {
    title,
    hints: hints !== 0,
    solutions: solutions !== 0,
    parts: parts.map(([lesson, steps]) => ({ lesson, steps })),
  };
}

/** The value of the option `assignment`. */
export const encodeAssignment = (assignment: Assignment): string => `${VERSION}-${seal(packAssignment(assignment))}`;

/** Takes that value or a whole link, with the full stop or bracket that a mail program may have added to it. */
export function decodeAssignment(text: string): Assignment {
  const value = /(?:^|[?&;]assignment=)(\d+-[a-z\d]*-?[a-z\d]*)/i.exec(text.trim())?.[1] ?? '';
  return unpackAssignment(unsealVersioned(value, VERSION, packedAssignment, 'The assignment’s link'));
}

/** Tells one assignment from another. Stored work is kept under it, so it never changes. */
export const keyOf = (assignment: Assignment): string => shortHash(JSON.stringify(packAssignment(assignment)));

/** The lesson that this learner gets for a part. It never changes either. */
export function lessonIdOf({ lesson }: Part, place: number, learnerId: number): string {
  return lesson.replace(OWN_SEED, String(parseInt(shortHash(`${learnerId} ${place}`), 36) % SEEDS));
}
