import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { LIMITS } from '../base/limits';
import { UnusableImage } from '../lesson/compile/images';
import { compileLesson, type CompiledLesson } from '../lesson/compile/lesson';
import { LessonError, Mistakes, refuse, type Mistake } from '../lesson/compile/mistakes';
import type { Subject } from '../lesson/compile/step';
import { CommandError } from './errors';
import { filesIn, isIgnored, readText, requireFolder, UnreadableFile } from './files';
import { readImage } from './images';
import type { SiteFiles } from './site';

export interface LoadedLesson extends CompiledLesson {
  folder: string;
  images: SiteFiles;
}

const SETTINGS = 'lesson.yaml';

/** The id of the lesson in a folder: the folder's name, as it can stand in an address. */
export function lessonIdOf(folder: string): string {
  const words = basename(resolve(folder)).normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const id = words.match(/[a-z0-9]+/g)?.join('-');
  if (!id || id === 'index')
    throw new CommandError(
      `A lesson takes its id from its folder, so rename ${folder}: use a-z or digits, and not "index".`,
    );
  return id;
}

/** A build publishes every file that it reads, so a link must not lead it out of the lesson's folder. */
function pathInside(folder: string, file: string): string {
  const path = join(folder, file);
  if (existsSync(path) && !realpathSync(path).startsWith(realpathSync(folder) + sep))
    throw new UnreadableFile("is a link to a file outside the lesson's folder: copy the file in");
  return path;
}

function loadLesson(folder: string): LoadedLesson {
  const paths: string[] = [];
  for (const path of filesIn(folder, isIgnored))
    if (paths.push(path) > LIMITS.files)
      throw new CommandError(`${folder} holds more than the limit of ${LIMITS.files} files.`);
  const images = new Map<string, Buffer>();

  function read(file: string): string {
    try {
      return readText(pathInside(folder, file));
    } catch (error) {
      if (error instanceof UnreadableFile) refuse({ file, line: 1 }, error.message);
      throw error;
    }
  }

  function publish(file: string): string {
    try {
      const { path, content } = readImage(pathInside(folder, file));
      images.set(path, content);
      return path;
    } catch (error) {
      throw error instanceof UnreadableFile ? new UnusableImage(error.message) : error;
    }
  }

  const inFolder = (mistakes: Mistake[]): Mistake[] =>
    mistakes.map((mistake) => ({ ...mistake, file: join(folder, mistake.file) }));
  try {
    const compiled = compileLesson(lessonIdOf(folder), { paths, read, publish });
    const [imageMistakes, imageWarnings] = [inFolder(compiled.imageMistakes), inFolder(compiled.imageWarnings)];
    return { ...compiled, folder, images, imageMistakes, imageWarnings };
  } catch (error) {
    throw error instanceof LessonError ? new LessonError(inFolder(error.mistakes)) : error;
  }
}

/** Gives each problem that playing a lesson has found its file and line. */
export function mistakesOf(
  { folder, placeOf }: LoadedLesson,
  problems: { step?: string; at?: Subject; message: string }[],
): Mistake[] {
  return problems.map(({ step, at = [], message }) => {
    const { file, line } = placeOf(step, at);
    return { file: join(folder, file), line, cause: message.trimEnd() };
  });
}

/** A misnamed settings file counts, so that its lesson is reported and not passed over. */
const isLesson = (folder: string): boolean =>
  [SETTINGS, 'lesson.yml', 'lesson.yaml.txt'].some((name) => existsSync(join(folder, name)));

/** `folder` if it is a lesson, or else those of its subfolders that are. */
export function lessonFolders(folder: string): string[] {
  requireFolder(folder);
  if (isLesson(folder)) return [folder];
  const names = readdirSync(folder).filter((name) => !isIgnored(name));
  const folders = names.map((name) => join(folder, name)).filter(isLesson);
  if (folders.length === 0)
    throw new CommandError(
      `There is no ${SETTINGS} in ${folder} or its subfolders. \`daemonset-lab new DIR\` starts a lesson.`,
    );
  return folders;
}

/** The lessons of a folder in their stated order, or a `LessonError` with the mistakes of them all. */
export function loadLessons(folder: string): LoadedLesson[] {
  const mistakes = new Mistakes();
  const loaded: LoadedLesson[] = [];
  for (const each of lessonFolders(folder))
    mistakes.collect(() => {
      const twin = loaded.find(({ lesson }) => lesson.id === lessonIdOf(each));
      if (twin) refuse({ file: join(each, SETTINGS), line: 1 }, `${twin.folder} has the id "${twin.lesson.id}" too`);
      loaded.push(loadLesson(each));
    });
  mistakes.throwAny();
  return loaded.sort((a, b) => a.order - b.order);
}
