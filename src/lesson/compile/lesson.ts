import type { Lesson } from '../../protocol/lesson';
import { isScored } from '../../protocol/steps';
import { IMAGE_NAME, Images } from './images';
import { Prose } from './markdown';
import { Mistakes, refuse, type Mistake, type Place } from './mistakes';
import { checkNamedSteps, compilePlans } from './plans';
import { fileName, lessonSchema } from './schema';
import { parseYaml } from './source';
import { compileStep, type CompiledStep, type Folder, type Subject } from './step';

export interface CompiledLesson {
  lesson: Lesson;
  order: number;
  /** Why some images are shown as text. The lesson plays all the same. */
  imageMistakes: Mistake[];
  imageWarnings: Mistake[];
  /** Where something of a step is written or, with no step, a path in `lesson.yaml`. */
  placeOf(stepId: string | undefined, subject: Subject): Place;
}

const SETTINGS = 'lesson.yaml';
/** Not allowed as step ids: the keywords of `start.from`, and keys that every JavaScript object has. */
const RESERVED = ['fresh', 'previous', 'constructor'];

function stepIdOf(file: string): string {
  const id = /^steps\/(?:\d+-)?([a-z0-9][a-z0-9-]*)\.md$/.exec(file)?.[1];
  if (!id)
    refuse({ file, line: 1 }, 'name a step as in steps/01-first-step.md: lower case, digits and dashes, then .md');
  if (RESERVED.includes(id)) refuse({ file, line: 1 }, `a step cannot be called "${id}"`);
  return id;
}

/** The ids include steps that failed to compile, so that a reference to one is not reported as a second mistake. */
function compileSteps(folder: Folder, mistakes: Mistakes, images: Images): { ids: string[]; steps: CompiledStep[] } {
  const files = new Map<string, string>();
  const steps: CompiledStep[] = [];
  // Editors put a pasted image beside the step's file.
  for (const file of folder.paths.filter((path) => /^steps?\//i.test(path) && !IMAGE_NAME.test(path)))
    mistakes.collect(() => {
      const id = stepIdOf(file);
      if (files.has(id)) refuse({ file, line: 1 }, `${files.get(id)} has the id "${id}" too`);
      const previous = steps.at(-1)?.step;
      const earlier = { ids: [...files.keys()], part: previous?.part ?? '', panes: previous?.panes };
      files.set(id, file);
      try {
        steps.push(compileStep(folder, id, file, earlier, images));
      } catch (error) {
        if (error instanceof RangeError) refuse({ file, line: 1 }, 'is nested too deeply');
        throw error;
      }
    });
  return { ids: [...files.keys()], steps };
}

function startingFiles(folder: Folder, mistakes: Mistakes): Record<string, string> {
  const files: Record<string, string> = {};
  for (const file of folder.paths.filter((path) => path.startsWith('files/')))
    mistakes.collect(() => {
      const name = file.slice('files/'.length);
      if (!fileName.safeParse(name).success)
        refuse({ file, line: 1 }, 'name a starting file with letters, digits, dots and dashes, and in no subfolder');
      files[name] = folder.read(file);
    });
  return files;
}

function readSettings({ paths, read }: Folder): string {
  if (paths.includes(SETTINGS)) return read(SETTINGS);
  const misnamed = paths.find((path) => /^lesson\.ya?ml/i.test(path));
  if (misnamed) refuse({ file: misnamed, line: 1 }, `rename this file to ${SETTINGS}`);
  refuse({ file: SETTINGS, line: 1 }, 'is missing: a lesson needs it, with a `title:` and a `summary:`');
}

/** Compiles a lesson's folder, or throws a `LessonError` with each mistake's file, line and cause. */
export function compileLesson(id: string, { paths, read, publish }: Folder): CompiledLesson {
  const folder = { read, paths: paths.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })) };
  const mistakes = new Mistakes();
  const parsed = mistakes.collect(() => parseYaml(readSettings(folder), { file: SETTINGS, line: 1 }, lessonSchema));
  const images = new Images(folder.paths, publish);
  const { ids, steps: compiled } = compileSteps(folder, mistakes, images);
  const files = startingFiles(folder, mistakes);
  if (parsed) checkNamedSteps(parsed, ids, mistakes);
  const plans = parsed && compilePlans(parsed, new Prose('', undefined, mistakes, images));
  mistakes.throwAny();

  const { order, ...settings } = parsed!.value;
  const steps = compiled.map(({ step }) => step);
  const scored = steps.filter(isScored).map((step) => step.id);
  return {
    lesson: { id, ...settings, plans, scored, files, steps },
    order,
    imageMistakes: images.mistakes,
    imageWarnings: images.warnings,
    placeOf: (stepId, subject) =>
      compiled.find(({ step }) => step.id === stepId)?.placeOf(subject) ??
      parsed!.placeOf(...(Array.isArray(subject) ? subject : [])),
  };
}
