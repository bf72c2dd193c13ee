import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { OFFLINE_META, WORKER_FILE, type Release } from '../offline/release';
import type { Lesson, LessonSummary } from '../protocol/lesson';
import { CommandError } from './errors';
import { filesIn } from './files';

/** A static site's files, by their path. */
export type SiteFiles = ReadonlyMap<string, Buffer>;

export const PAGE = 'index.html';
export const LICENCES = 'THIRD-PARTY-LICENSES.txt';
/** Where the lessons' images are. */
export const IMAGES = 'assets/images/';
const INDEX = 'lessons/index.json';

export function readSite(folder: string): SiteFiles {
  if (!existsSync(join(folder, PAGE)))
    throw new CommandError(`There is no built lab in ${folder}: run \`npm run build\`.`);
  return new Map([...filesIn(folder)].map((path) => [path, readFileSync(join(folder, path))]));
}

export function withFiles(site: SiteFiles, texts: Record<string, string>): SiteFiles {
  return new Map([...site, ...Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)] as const)]);
}

export const textOf = (site: SiteFiles, path: string): string => site.get(path)?.toString() ?? '';

/** The playground has no steps, and is not on the home page's list. */
export const isListed = ({ steps }: Lesson): boolean => steps.length > 0;

/** Only `check` plays a task's other routes and wrong answers, and it reads them from the lesson's folder. */
const forLearners = (lesson: Lesson): Lesson => ({
  ...lesson,
  steps: lesson.steps.map((step) => (step.task ? { ...step, task: { ...step.task, wrong: [], also: [] } } : step)),
});

/** The files that the page fetches, by their path in the site. */
export function lessonFiles(lessons: Lesson[]): Record<string, string> {
  const index: LessonSummary[] = lessons
    .filter(isListed)
    .map(({ id, title, summary, minutes, teaches, lang, scored }) => ({
      id,
      title,
      summary,
      minutes,
      teaches,
      lang,
      scored,
    }));
  return {
    [INDEX]: JSON.stringify(index),
    ...Object.fromEntries(lessons.map((lesson) => [`lessons/${lesson.id}.json`, JSON.stringify(forLearners(lesson))])),
  };
}

/** A site's lessons, the listed ones first and in order. */
export function lessonsOf(site: SiteFiles): Lesson[] {
  const listed = (JSON.parse(textOf(site, INDEX)) as LessonSummary[]).map(({ id }) => `lessons/${id}.json`);
  const all = [...site.keys()].filter((path) => path.startsWith('lessons/') && path !== INDEX);
  return [...new Set([...listed, ...all])].map((path) => JSON.parse(textOf(site, path)) as Lesson);
}

export const withImages = (site: SiteFiles, lessons: { images: SiteFiles }[]): SiteFiles =>
  new Map([...site, ...lessons.flatMap(({ images }) => [...images])]);

/** The site with these lessons in place of its own, and only the images that they show. Of two with one id, the first stays. */
export function withLessons(site: SiteFiles, lessons: Lesson[]): SiteFiles {
  const distinct = lessons.filter((lesson) => lesson === lessons.find(({ id }) => id === lesson.id));
  const files = lessonFiles(distinct);
  const stays = (path: string): boolean =>
    path.startsWith(IMAGES) ? Object.values(files).some((json) => json.includes(path)) : !path.startsWith('lessons/');
  return withFiles(new Map([...site].filter(([path]) => stays(path))), files);
}

/** The sample page of embeds, and what it embeds. */
const SAMPLE = { files: ['course.html', 'course.js'], lesson: 'day-20', steps: ['toleration', 'label-node'] };

export const withoutSample = (site: SiteFiles): SiteFiles =>
  new Map([...site].filter(([path]) => !SAMPLE.files.includes(path)));

export function withoutBrokenSample(site: SiteFiles): SiteFiles {
  const steps = lessonsOf(site).find(({ id }) => id === SAMPLE.lesson)?.steps ?? [];
  return SAMPLE.steps.every((step) => steps.some(({ id }) => id === step)) ? site : withoutSample(site);
}

export const hashOf = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 16);

/** Mermaid can load a layout for swimlanes, and the lab draws none. */
const isNeverLoaded = (path: string): boolean => path === LICENCES || path.startsWith('assets/swimlane-');

/** Tells the service worker which files the site has now. It must be the last change to a site. */
export function withRelease(site: SiteFiles): SiteFiles {
  const files = [...site.keys()].filter((path) => path !== WORKER_FILE && !isNeverLoaded(path)).sort();
  const release: Release = { id: hashOf(files.map((path) => path + hashOf(site.get(path)!)).join()), files };
  const code = textOf(site, WORKER_FILE).replace(/^const RELEASE = .*\n/, '');
  return withFiles(site, { [WORKER_FILE]: `const RELEASE = ${JSON.stringify(release)};\n${code}` });
}

export function withoutOffline(site: SiteFiles): SiteFiles {
  const page = textOf(site, PAGE).replace(new RegExp(`\\s*<meta name="${OFFLINE_META}"[^>]*>`), '');
  return withFiles(new Map([...site].filter(([path]) => path !== WORKER_FILE)), { [PAGE]: page });
}
