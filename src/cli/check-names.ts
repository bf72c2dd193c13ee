// Finds settings and links that name nothing. The lesson still plays, so `check` only warns of them.

import { isSeededId } from '../classwork/seeded-id';
import { splitKey } from '../cluster/types';
import type { Subject } from '../lesson/compile/step';
import { suggest } from '../lesson/compile/wording';
import { Player, type StartingStates } from '../lesson/player';
import type { Scene } from '../lesson/scene';
import type { Block, Inline, Lesson, Step } from '../protocol/lesson';
import { commandsIn, commandsOf, flatten, stepsNamedBy } from '../protocol/steps';
import { resolvePath } from '../sh/files';
import { draftKeys } from '../view/draft';

export interface Warning {
  step: string;
  at: Subject;
  message: string;
}

function inlinesOf(block: Block): Inline[] {
  if (block.type === 'paragraph' || block.type === 'heading') return block.children;
  if (block.type === 'table') return [block.header, ...block.rows].flat(2);
  if (block.type !== 'question') return [];
  const { ask, options } = block.question;
  return [...ask, ...options.flatMap(({ text, why }) => text.concat(why))];
}

const linksIn = (inlines: Inline[]): string[] =>
  inlines.flatMap((inline) => {
    if (inline.type === 'link') return [inline.href];
    return 'children' in inline ? linksIn(inline.children) : [];
  });

function linksOf({ body, task }: Step): { href: string; at: Subject }[] {
  const ofTask = task ? [...task.hints.flat(), ...task.solution, ...(task.fileSolution ?? []), ...task.after] : [];
  return [
    ...linksIn(task?.goal ?? []).map((href) => ({ href, at: ['task', 'goal'] })),
    ...flatten([...body, ...ofTask]).flatMap((at) => linksIn(inlinesOf(at)).map((href) => ({ href, at }))),
  ];
}

function faultOfLink(href: string, lessons: Lesson[]): string | undefined {
  const options = Object.fromEntries(new URL(href, 'http://lab').searchParams);
  const id = options.lesson ?? '';
  if (isSeededId(id)) return undefined;
  const lesson = lessons.find((each) => each.id === id);
  if (!lesson) return `names no lesson${suggest(id, [...new Set(lessons.map((each) => each.id))])}`;
  const ids = lesson.steps.map((step) => step.id);
  const unknown = stepsNamedBy(options).find((step) => !ids.includes(step));
  return unknown && `names no step of "${id}"${suggest(unknown, ids)}`;
}

/** `lessons` gives those that a link may lead to. It is called only if there is such a link. */
export function checkLinks({ steps }: Lesson, lessons: () => Lesson[]): Warning[] {
  return steps.flatMap((step) =>
    linksOf(step).flatMap(({ href, at }) => {
      const fault = href.startsWith('?') && faultOfLink(href, lessons());
      return fault ? [{ step: step.id, at, message: `the link ${href} ${fault}` }] : [];
    }),
  );
}

function textOf(file: string, { fs, directory }: Scene): string | undefined {
  const entry = fs.stat(resolvePath(directory, file));
  return entry?.type === 'file' ? entry.text : undefined;
}

/** A DaemonSet that is only in the editor counts, since the diagram previews it. */
function hasDaemonSet(key: string, scene: Scene, { focus }: Step): boolean {
  if (scene.cluster.api.get('DaemonSet', ...splitKey(key))) return true;
  const text = (focus && textOf(focus.file, scene)) ?? '';
  return draftKeys({ text, namespace: 'default' }).includes(key);
}

/** Warns of a `focus.file` that its step never has, and of a `follow` that no step has. */
export async function checkSettings(lesson: Lesson, states: StartingStates): Promise<Warning[]> {
  const holdsIn = async (steps: Step[], test: (scene: Scene, step: Step) => boolean): Promise<boolean> => {
    for (const step of steps) {
      const player = await Player.restore(lesson, await states.of(step));
      if (test(player.scene, step)) return true;
      for (const { text, now } of [...commandsOf(step), ...commandsIn(step.task?.fileSolution ?? [])]) {
        await player.run(text, now);
        if (test(player.scene, step)) return true;
      }
    }
    return false;
  };
  const warnings: Warning[] = [];
  const found = new Map<string, boolean>();
  for (const step of lesson.steps) {
    const { id, focus, follow } = step;
    if (focus && !(await holdsIn([step], (scene) => textOf(focus.file, scene) !== undefined)))
      warnings.push({ step: id, at: ['focus', 'file'], message: `focus.file: this step has no file ${focus.file}` });
    if (!follow) continue;
    if (!found.has(follow))
      found.set(follow, await holdsIn([...new Set([step, ...lesson.steps])], hasDaemonSet.bind(undefined, follow)));
    if (!found.get(follow))
      warnings.push({ step: id, at: ['follow'], message: `follow: no step has the DaemonSet ${follow}` });
  }
  return warnings;
}
