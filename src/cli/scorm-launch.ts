// What a SCORM zip launches: a lesson, some of its steps, a drill, an exam task or an assignment.

import { decodeAssignment, encodeAssignment, keyOf } from '../classwork/assignment';
import { loadParts } from '../classwork/parts';
import { seededLesson } from '../classwork/seeded-lesson';
import type { Lesson, Step } from '../protocol/lesson';
import { isScored, stepsInRange } from '../protocol/steps';
import { CommandError } from './errors';
import { isListed } from './site';

export type Wanted = { lesson: string; steps?: string } | { assignment: string };

export interface Launch {
  /** For the manifest and the zip's name. */
  id: string;
  title: string;
  /** Such as `the lesson day-20`. */
  what: string;
  /** Those of the page's address. */
  options: Record<string, string>;
  /** The site's lessons that it needs. Drills and exam tasks are made in the page. */
  lessons: Lesson[];
}

async function lessonCalled(id: string, lessons: Lesson[]): Promise<Lesson> {
  const lesson = (await seededLesson(id)) ?? lessons.find((each) => each.id === id);
  if (lesson) return lesson;
  const ids = lessons.filter(isListed).map((each) => each.id);
  throw new CommandError(
    `There is no lesson "${id}". The lessons are: ${ids.join(', ')}. A drill is like drill-2-48213, and an exam task like exam-write-7.`,
  );
}

async function ofLesson(id: string, steps: string | undefined, lessons: Lesson[]): Promise<[Launch, Step[]]> {
  const lesson = await lessonCalled(id, lessons);
  const launch = { id, title: lesson.title, what: `the lesson ${id}`, options: { lesson: id }, lessons: [lesson] };
  if (steps === undefined) return [launch, lesson.steps];
  const shown = stepsInRange(lesson, steps);
  const ends = [...new Set([shown[0]!, shown.at(-1)!])];
  const range = {
    id: [id, ...ends.map((step) => step.id)].join('.'),
    title: `${lesson.title}: ${ends.map(({ title }) => title).join(' to ')}`,
    what: `the range ${steps} of ${id}`,
    options: { lesson: id, steps },
  };
  return [{ ...launch, ...range }, shown];
}

async function ofAssignment(link: string, lessons: Lesson[]): Promise<[Launch, Step[]]> {
  const assignment = decodeAssignment(link);
  const parts = await loadParts(assignment, 0, (id) => lessonCalled(id, lessons));
  const launch = {
    id: `assignment-${keyOf(assignment)}`,
    title: assignment.title || 'Assignment',
    what: 'the assignment',
    options: { assignment: encodeAssignment(assignment) },
    lessons: parts.map(({ whole }) => whole),
  };
  return [launch, parts.flatMap(({ assigned }) => assigned)];
}

export async function launchOf(wanted: Wanted, lessons: Lesson[]): Promise<Launch> {
  const finding =
    'assignment' in wanted ? ofAssignment(wanted.assignment, lessons) : ofLesson(wanted.lesson, wanted.steps, lessons);
  const [launch, steps] = await finding.catch(({ message }: Error) => {
    throw new CommandError(message);
  });
  if (!steps.some(isScored))
    throw new CommandError(`A zip could never report completion: ${launch.what} has no task or quiz that is scored.`);
  return { ...launch, lessons: launch.lessons.filter((lesson) => lessons.includes(lesson)) };
}
