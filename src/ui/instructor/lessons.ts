import type { Assignment } from '../../classwork/assignment';
import { type LoadedPart, loadParts } from '../../classwork/parts';
import type { Lesson } from '../../protocol/lesson';
import { fetchLesson } from '../catalogue';

const fetched = new Map<string, Lesson>();

/** Fetches each lesson once, since the builder asks again at every change. */
export async function lessonOf(id: string): Promise<Lesson> {
  if (!fetched.has(id)) fetched.set(id, await fetchLesson(id, {}));
  return fetched.get(id)!;
}

/** Where each learner has a seed of their own, any seed gives the same step id. */
export const partsOf = (assignment: Assignment): Promise<LoadedPart[]> => loadParts(assignment, 0, lessonOf);
