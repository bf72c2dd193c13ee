import { join } from 'node:path';
import { formatMistake } from '../lesson/compile/mistakes';
import type { Subject } from '../lesson/compile/step';
import { StartingStates } from '../lesson/player';
import { verifyLesson } from '../lesson/verify';
import type { Lesson } from '../protocol/lesson';
import { checkLinks, checkSettings } from './check-names';
import { checkStarts } from './check-start';
import { count } from './errors';
import { type LoadedLesson, loadLessons } from './lessons';
import { inPackage } from './package';

async function checkLesson({ lesson, folder, placeOf }: LoadedLesson, linkable: () => Lesson[]): Promise<boolean> {
  const print = (step: string | undefined, at: Subject, cause: string): void => {
    const { file, line } = placeOf(step, at);
    console.error(formatMistake({ file: join(folder, file), line, cause: cause.trimEnd() }));
  };
  // If a starting state is wrong, playing the steps would only report the same mistake again.
  const unstarted = await checkStarts(lesson);
  const states = unstarted.length === 0 && new StartingStates(lesson);
  const { problems, routes } = states ? await verifyLesson(lesson, states) : { problems: unstarted, routes: 0 };
  const warnings = [...(states ? await checkSettings(lesson, states) : []), ...checkLinks(lesson, linkable)];
  for (const { step, at = [], message } of problems) print(step, at, message);
  for (const { step, at, message } of warnings) print(step, at, `warning: ${message}`);
  const played = `${count(lesson.steps.length, 'step')}, ${count(routes, 'route')} played`;
  const warned = warnings.length > 0 ? `, ${count(warnings.length, 'warning')}` : '';
  console.log(`${lesson.id}: ${played}, ${count(problems.length, 'problem')}${warned}`);
  return problems.length === 0;
}

/** Plays every step of the lessons in these folders, and prints what does not hold. */
export async function check(folders: string[], builtIn = inPackage('content')): Promise<boolean> {
  const loaded = folders.flatMap(loadLessons);
  let all: Lesson[] | undefined;
  const linkable = (): Lesson[] => (all ??= [...loaded, ...loadLessons(builtIn)].map(({ lesson }) => lesson));
  let sound = true;
  for (const each of loaded) sound = (await checkLesson(each, linkable)) && sound;
  return sound;
}
