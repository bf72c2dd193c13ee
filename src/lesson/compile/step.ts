import { LIMITS } from '../../base/limits';
import type { Block, Step } from '../../protocol/lesson';
import { commandsIn, flatten } from '../../protocol/steps';
import type { Images } from './images';
import { Prose, splitAtAfter } from './markdown';
import { after, Mistakes, refuse, type Place } from './mistakes';
import { stepSchema } from './schema';
import { parseYaml } from './source';
import { suggest } from './wording';

/** A lesson's folder, with `/` in its paths and `\n` for its line ends. */
export interface Folder {
  paths: string[];
  read(path: string): string;
  /** Adds an image to the site and gives its address there, or throws an `UnusableImage`. */
  publish?: (path: string) => string;
}

/** One of a step's blocks, or a path in its settings. */
export type Subject = Block | PropertyKey[];

export interface CompiledStep {
  step: Step;
  placeOf(subject: Subject): Place;
}

/** What a step takes from those before it. */
export interface Earlier {
  ids: string[];
  part: string;
  panes: Step['panes'];
}

const FRONT_MATTER = /^(\s*---[ \t]*\n)(.*?\n)??---[ \t]*(?:\n|$)/s;

function splitStep(source: string, top: Place): [opening: string, settings: string, all: string] {
  if (source.length > LIMITS.stepCharacters)
    refuse(top, `is longer than the limit of ${LIMITS.stepCharacters} characters for one step`);
  const match = FRONT_MATTER.exec(source);
  if (!match) refuse(top, 'a step starts with its settings, such as `title:`, between two `---` lines');
  return [match[1]!, match[2] ?? '', match[0]];
}

export function compileStep(folder: Folder, id: string, file: string, earlier: Earlier, images: Images): CompiledStep {
  const source = folder.read(file);
  const top = { file, line: 1 };
  const [opening, yaml, frontMatter] = splitStep(source, top);
  const mistakes = new Mistakes();
  const parsed = mistakes.collect(() => parseYaml(yaml, after(top, opening), stepSchema));
  const prose = new Prose(id, parsed?.value.focus?.file, mistakes, images);
  const [bodyText = '', ...afterTexts] = splitAtAfter(source.slice(frontMatter.length));
  const body = prose.compile(bodyText, after(top, frontMatter));
  // The checks below would only repeat a mistake that has been found above.
  mistakes.throwAny();

  const { value, placeOf, textPlaceOf } = parsed!;
  const { start, task, speakerNotes, stage, part = earlier.part, panes = earlier.panes, ...rest } = value;
  const afterPlace = after(top, frontMatter + bodyText);
  if (!task && afterTexts.length > 0) mistakes.add(afterPlace, '`:::after` needs a `task:` in the settings');
  else if (afterTexts.length > 1) mistakes.add(after(afterPlace, afterTexts[0]!), '`:::after` may stand only once');

  const from = start.from === 'previous' ? (earlier.ids.at(-1) ?? 'fresh') : start.from;
  if (from !== 'fresh' && !earlier.ids.includes(from))
    mistakes.add(
      placeOf('start', 'from'),
      `start.from: no earlier step is called "${from}"${suggest(from, ['fresh', 'previous', ...earlier.ids])}`,
    );
  const files: Record<string, string> = {};
  for (const [name, written] of Object.entries(start.files)) {
    const path = written.replaceAll('\\', '/').replace(/^\.\//, '');
    if (folder.paths.includes(path)) mistakes.collect(() => (files[name] = folder.read(path)));
    else mistakes.add(placeOf('start', 'files', name), `the lesson's folder has no file ${written}`);
  }
  const step: Step = { id, ...rest, part, ...(panes && { panes }), body, start: { from, files, run: start.run } };

  if (speakerNotes) step.speakerNotes = prose.toRead(speakerNotes, textPlaceOf('speakerNotes'));
  for (const key of ['before', 'after'] as const)
    if (stage?.[key] !== undefined)
      step.stage = { ...step.stage, [key]: prose.toRead(stage[key], textPlaceOf('stage', key)) };

  if (task) {
    const field = (markdown: string, ...path: PropertyKey[]): Block[] =>
      prose.compile(markdown, textPlaceOf('task', ...path));
    const hints = task.hints.map((hint, index) => field(hint, 'hints', index));
    const solution = task.solution ? field(task.solution, 'solution') : commandsIn(body);
    const fileSolution = task.fileSolution === undefined ? undefined : field(task.fileSolution, 'fileSolution');
    const closing = prose.compile(afterTexts[0] ?? '', afterPlace);
    if (commandsIn(solution).length === 0)
      mistakes.add(
        placeOf('task', 'solution'),
        'a task needs commands that solve it, in an `sh` block in its solution or in the prose',
      );
    for (const block of flatten([...hints.flat(), ...solution, ...(fileSolution ?? []), ...closing]))
      if (block.type === 'question')
        mistakes.add(prose.places.get(block)!, "a question belongs in the step's prose, before any `:::after`");
    const goal = prose.inline(task.goal, textPlaceOf('task', 'goal'));
    step.task = { ...task, goal, hints, solution, fileSolution, after: closing };
  }
  mistakes.throwAny();
  return {
    step,
    placeOf: (subject) => (Array.isArray(subject) ? placeOf(...subject) : (prose.places.get(subject) ?? top)),
  };
}
