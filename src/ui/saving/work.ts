// One piece of a learner's work on a lesson, and the rule by which one version of it may replace another.

import type { Progress } from '../../protocol/progress';
import type { Saved } from '../../protocol/save-parts';

/** What had been typed and was not yet in the save. */
export interface Draft {
  /** At the prompt. */
  line: string;
  /** In the editor, by file name. */
  files: Record<string, string>;
}

export const NO_DRAFT: Draft = { line: '', files: {} };

export interface Work {
  id: string;
  /** Keeps one embed's or one course member's work apart from that of others. */
  space: string;
  lesson: string;
  title?: string;
  /** `VISIT_COUNT`: which visit last changed it, and how many changes that visit had made. Empty before any change. */
  stamp: string;
  /** When the learner last did something in it, in wall time. */
  at: number;
  step?: string;
  passed: number;
  progress: Progress;
  /** The hash of the link that it began from. */
  link?: string;
  draft: Draft;
}

/** A version of some work that the database does not have yet. */
export interface Version {
  work: Work;
  /** The stamp of the stored work that it continues. Empty for new work. */
  base: string;
  saved?: Saved;
}

export const randomId = (): string => Math.random().toString(36).slice(2);

export const stampOf = (visit: string, count: number): string => `${visit}_${count}`;
export const visitOf = ({ stamp }: Work): string => stamp.split('_')[0]!;
const countOf = ({ stamp }: Work): number => Number(stamp.split('_')[1]);

/** Whether the learner has done something in it. If not, only time has passed or another step is on show. */
export const isChanged = ({ work, base }: Version): boolean => work.stamp !== base;

/** Where a version goes, given what is stored under its id. It never replaces a change that it lacks. */
export function placeFor(version: Version, stored: Work | undefined): 'in place' | 'beside' | 'nowhere' {
  if (stored?.stamp === version.base) return 'in place';
  if (!isChanged(version)) return 'nowhere';
  if (!stored) return 'in place';
  if (visitOf(stored) !== visitOf(version.work)) return 'beside';
  return countOf(stored) > countOf(version.work) ? 'nowhere' : 'in place';
}
