import type { Lesson } from '../protocol/lesson';
import { CommandError, count } from './errors';
import { loadLessons } from './lessons';
import { writeSite, writeZip } from './output';
import { inPackage } from './package';
import { scormZip } from './scorm';
import { isListed, lessonsOf, readSite, withLessons, withRelease } from './site';

const lessonsIn = (folder: string | undefined): Lesson[] =>
  folder === undefined ? [] : loadLessons(folder).map(({ lesson }) => lesson);

export function buildSite(folder: string | undefined, out: string, builtIn: boolean): void {
  const lab = readSite(inPackage('dist'));
  const kept = lessonsOf(lab).filter((lesson) => builtIn || !isListed(lesson));
  const site = withRelease(withLessons(lab, [...lessonsIn(folder), ...kept]));
  writeSite(site, out);
  console.log(`Wrote a site with ${count(lessonsOf(site).filter(isListed).length, 'lesson')} to ${out}`);
}

export function buildScorm(folder: string | undefined, out: string, lessonId: string | undefined): void {
  const lab = readSite(inPackage('dist'));
  const own = lessonsIn(folder);
  if (lessonId === undefined && own.length > 1)
    throw new CommandError(
      `A SCORM zip holds one lesson. Choose it with --lesson: ${own.map(({ id }) => id).join(', ')}.`,
    );
  const lessons = [...own, ...lessonsOf(lab)];
  const id = lessonId ?? lessons[0]!.id;
  const path = writeZip(scormZip(withLessons(lab, lessons), id), out, `${id}.zip`);
  console.log(`Wrote a SCORM 1.2 zip of the lesson ${id} to ${path}`);
}
