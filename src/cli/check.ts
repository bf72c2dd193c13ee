import { plural } from '../base/plural';
import { formatMistake } from '../lesson/compile/mistakes';
import { StartingStates } from '../lesson/player';
import { verifyLesson } from '../lesson/verify';
import type { Lesson } from '../protocol/lesson';
import { checkLinks, checkSettings } from './check-names';
import { checkStarts } from './check-start';
import { formatWarning } from './errors';
import { type LoadedLesson, loadLessons, mistakesOf } from './lessons';
import { inPackage } from './package';

async function checkLesson(loaded: LoadedLesson, linkable: () => Lesson[]): Promise<boolean> {
  const { lesson, imageMistakes, imageWarnings } = loaded;
  // If a starting state is wrong, playing the steps would only report the same mistake again.
  const unstarted = await checkStarts(lesson);
  const states = unstarted.length === 0 && new StartingStates(lesson);
  const { problems: found, routes } = states ? await verifyLesson(lesson, states) : { problems: unstarted, routes: 0 };
  const unnamed = [...(states ? await checkSettings(lesson, states) : []), ...checkLinks(lesson, linkable)];
  const problems = [...imageMistakes, ...mistakesOf(loaded, found)];
  const warnings = [...imageWarnings, ...mistakesOf(loaded, unnamed)];
  for (const line of [...problems.map(formatMistake), ...warnings.map(formatWarning)]) console.error(line);
  const played = `${plural(lesson.steps.length, 'step')}, ${plural(routes, 'route')} played`;
  const warned = warnings.length > 0 ? `, ${plural(warnings.length, 'warning')}` : '';
  console.log(`${lesson.id}: ${played}, ${plural(problems.length, 'problem')}${warned}`);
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
