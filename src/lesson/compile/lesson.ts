import { LIMITS } from '../../base/limits';
import type { Lesson, Step } from '../../protocol/lesson';
import { commandsIn, isScored } from '../../protocol/steps';
import { compileInline, Prose } from './markdown';
import { fileName, lessonSchema, stepSchema } from './schema';
import { LessonError, parseYaml, refuse, type Mistake } from './source';

/** A lesson's folder, with `/` in its paths. */
export interface Folder {
  paths: string[];
  read(path: string): string;
}

export interface CompiledLesson {
  lesson: Lesson;
  order: number;
  /** The file of each step, by id. */
  stepFiles: Map<string, string>;
}

const ID = /^[a-z0-9][a-z0-9-]*$/;
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)?---[ \t]*(?:\n|$)/s;
/** A line of its own. What follows it is shown once the task is passed. */
const AFTER = /^:::after[ \t]*$/m;

const linesIn = (text: string): number => text.split('\n').length - 1;

function readText(folder: Folder, file: string): string {
  const text = folder.read(file).replaceAll('\r\n', '\n');
  if (text.length > LIMITS.fileBytes)
    refuse({ file, line: 1 }, `is larger than the limit of ${LIMITS.fileBytes} bytes`);
  if (text.includes('\0')) refuse({ file, line: 1 }, 'is not UTF-8 text: save it as UTF-8');
  return text;
}

function compileStep(folder: Folder, id: string, file: string, earlier: Step[]): Step {
  const source = readText(folder, file);
  const match = FRONT_MATTER.exec(source);
  if (!match) refuse({ file, line: 1 }, 'a step starts with its settings, such as `title:`, between two `---` lines');
  const { value: settings, placeOf } = parseYaml(match[1] ?? '', { file, line: 2 }, stepSchema);
  const { start, task, part, ...rest } = settings;

  const [bodyText = '', ...afterText] = source.slice(match[0].length).split(AFTER);
  const bodyLine = linesIn(match[0]) + 1;
  const afterPlace = { file, line: bodyLine + linesIn(bodyText) };
  if (afterText.length > (task ? 1 : 0)) refuse(afterPlace, '`:::after` may stand once, in a step that has a task');

  const previous = earlier.at(-1);
  const from = start.from === 'previous' ? (previous?.id ?? 'fresh') : start.from;
  if (from !== 'fresh' && !earlier.some((step) => step.id === from))
    refuse(placeOf('start', 'from'), `start.from: no earlier step is called "${from}"`);
  const files = Object.entries(start.files).map(([name, path]): [string, string] => {
    if (!folder.paths.includes(path))
      refuse(placeOf('start', 'files', name), `the lesson's folder has no file ${path}`);
    return [name, readText(folder, path)];
  });

  const prose = new Prose(id);
  const body = prose.compile(bodyText, { file, line: bodyLine });
  const step: Step = {
    id,
    ...rest,
    part: part ?? previous?.part ?? '',
    body,
    start: { from, files: Object.fromEntries(files), run: start.run },
  };
  if (!task) return step;

  const solution = task.solution ? prose.compile(task.solution, placeOf('task', 'solution')) : commandsIn(body);
  if (commandsIn(solution).length === 0)
    refuse(
      placeOf('task', 'solution'),
      'a task needs commands that solve it, in an `sh` block in its solution or in the prose',
    );
  const hints = task.hints.map((hint, index) => prose.compile(hint, placeOf('task', 'hints', index)));
  const after = prose.compile(afterText[0] ?? '', afterPlace);
  return { ...step, task: { ...task, goal: compileInline(task.goal), hints, solution, after } };
}

/** Compiles a lesson's folder, or throws a `LessonError` with each mistake's file, line and cause. */
export function compileLesson(id: string, folder: Folder): CompiledLesson {
  const top = { file: 'lesson.yaml', line: 1 };
  if (!ID.test(id) || id === 'index')
    refuse(top, `the folder's name is the lesson's id: use lower-case letters, digits and dashes, not "${id}"`);
  const { value, placeOf } = parseYaml(readText(folder, top.file), top, lessonSchema);
  const { order, ...settings } = value;

  const steps: Step[] = [];
  const stepFiles = new Map<string, string>();
  const mistakes: Mistake[] = [];
  const inOrder = folder.paths.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  for (const file of inOrder.filter((path) => /^steps\/[^/]+\.md$/.test(path))) {
    const stepId = file.replace(/^steps\/(\d+-)?|\.md$/g, '');
    try {
      if (!ID.test(stepId) || stepId === 'fresh')
        refuse({ file, line: 1 }, 'name the file as in 01-first-step.md, in lower case');
      if (stepFiles.has(stepId)) refuse({ file, line: 1 }, `${stepFiles.get(stepId)} has the id "${stepId}" too`);
      stepFiles.set(stepId, file);
      steps.push(compileStep(folder, stepId, file, steps));
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      mistakes.push(...error.mistakes);
    }
  }
  settings.route?.forEach((stepId, index) => {
    if (!stepFiles.has(stepId))
      mistakes.push({ ...placeOf('route', index), cause: `route: no step is called "${stepId}"` });
  });
  if (mistakes.length) throw new LessonError(mistakes);

  const files = inOrder
    .filter((path) => path.startsWith('files/'))
    .map((file): [string, string] => {
      const name = file.slice('files/'.length);
      if (!fileName.safeParse(name).success)
        refuse({ file, line: 1 }, 'starting files have plain names, with no subfolders or spaces');
      return [name, readText(folder, file)];
    });
  const scored = steps.filter(isScored).map((step) => step.id);
  return { lesson: { id, ...settings, scored, files: Object.fromEntries(files), steps }, order, stepFiles };
}
