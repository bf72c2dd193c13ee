import { seededLesson } from '../classwork/seeded-lesson';
import { moveToNewRelease } from '../offline/update';
import type { Lesson, LessonSummary } from '../protocol/lesson';
import { stepsNamedBy } from '../protocol/steps';
import type { UrlOptions } from './url';

export const PLAYGROUND = 'playground';

export class NotFound extends Error {}

async function fetchJson<T>(name: string): Promise<T | undefined> {
  // A host's default headers would let the browser go on with the last release's lessons.
  const response = await fetch(`lessons/${name}.json`, { cache: 'no-cache' }).catch(() => {
    throw new Error('The lessons could not be fetched. Check your connection, then reload.');
  });
  // Some hosts answer for a missing file with 403, or with their index page.
  if ([403, 404].includes(response.status) || response.headers.get('content-type')?.includes('html')) return undefined;
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return (await response.json()) as T;
}

export async function fetchCatalogue(): Promise<LessonSummary[]> {
  const lessons = await fetchJson<LessonSummary[]>('index');
  if (!lessons) throw new Error('This site has no list of lessons.');
  return lessons;
}

export async function hasLesson(id: string): Promise<boolean> {
  return fetchLesson(id, {}).then(
    () => true,
    () => false,
  );
}

/** If the address names a step that the lesson lacks, it may be from a later release than the one stored here. */
export async function fetchLesson(id: string, address: UrlOptions): Promise<Lesson> {
  const seeded = await seededLesson(id);
  if (seeded) return seeded;
  const lesson = /^[\w-]+$/.test(id) ? await fetchJson<Lesson>(id) : undefined;
  if (lesson?.id !== id) throw new NotFound(`There is no lesson called “${id}” here. The link may be mistyped.`);
  if (!stepsNamedBy(address).every((named) => lesson.steps.some((step) => step.id === named))) await moveToNewRelease();
  return lesson;
}
