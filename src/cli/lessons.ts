import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { compileLesson, type CompiledLesson } from '../lesson/compile/lesson';
import { LessonError } from '../lesson/compile/source';
import type { LessonSummary } from '../protocol/lesson';

export interface LoadedLesson extends CompiledLesson {
  folder: string;
}

function loadLesson(folder: string): LoadedLesson {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)\./.test(path));
  const read = (path: string): string => new TextDecoder().decode(readFileSync(join(folder, path)));
  try {
    return { folder, ...compileLesson(basename(resolve(folder)), { paths, read }) };
  } catch (error) {
    if (!(error instanceof LessonError)) throw error;
    throw new LessonError(error.mistakes.map((mistake) => ({ ...mistake, file: join(folder, mistake.file) })));
  }
}

/** The lesson in `folder`, or else those in its subfolders, in their stated order. */
export function loadLessons(folder: string): LoadedLesson[] {
  const isLesson = (path: string): boolean => existsSync(join(path, 'lesson.yaml'));
  if (isLesson(folder)) return [loadLesson(folder)];
  const folders = readdirSync(folder).map((name) => join(folder, name));
  return folders
    .filter(isLesson)
    .map(loadLesson)
    .sort((a, b) => a.order - b.order);
}

/** The files that the page fetches, by their path in the site. */
export function lessonAssets(loaded: CompiledLesson[]): Map<string, string> {
  const lessons = loaded.map(({ lesson }) => lesson);
  const index: LessonSummary[] = lessons
    .filter(({ steps }) => steps.length > 0)
    .map(({ id, title, summary, minutes, teaches, scored }) => ({ id, title, summary, minutes, teaches, scored }));
  return new Map([
    ['lessons/index.json', JSON.stringify(index)],
    ...lessons.map((lesson): [string, string] => [`lessons/${lesson.id}.json`, JSON.stringify(lesson)]),
  ]);
}
