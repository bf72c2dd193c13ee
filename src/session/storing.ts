// A session into a save or a link, and out of one.

import type { OpenOptions } from '../protocol/messages';
import { progressOf } from '../protocol/steps';
import type { Link } from './link/link';
import type { Moment } from './moment';
import { decodeSave, encodeSave, type Save } from './save';
import type { Session } from './session';
import { Unopenable } from './stored';
import { PREPARE } from './undo';
import { checkShape } from './world-shape';

export function saveOf(session: Session): Promise<string> {
  const { lesson, terminal, travel } = session;
  const last = travel.undoStack.past.at(-1);
  const beforePrepare = last?.label === PREPARE ? last.moment : undefined;
  return encodeSave({ lesson: lesson.id, moment: session.moment(), history: terminal.history, beforePrepare });
}

export function linkOf(session: Session, withProgress: boolean): Link {
  const { world, step, followed, picked, progress } = session.moment();
  const link = {
    lesson: session.lesson.id,
    world,
    step,
    followed,
    picked,
    begun: progressOf(progress, step ?? '').begun,
  };
  return withProgress ? { ...link, progress } : link;
}

async function enter(session: Session, what: 'saved work' | 'link', lesson: string, moment: Moment): Promise<void> {
  if (lesson !== session.lesson.id) throw new Unopenable(what, `belongs to the lesson "${lesson}"`);
  session.course.adopt(moment);
  try {
    checkShape(moment.world);
    await session.restore(moment);
  } catch (error) {
    throw Unopenable.damaged(what, error);
  }
}

async function load(session: Session, { lesson, moment, history, beforePrepare }: Save): Promise<void> {
  await enter(session, 'saved work', lesson, moment);
  session.terminal.history = history;
  if (beforePrepare) session.travel.undoStack.record(PREPARE, beforePrepare);
}

/** Takes a link's cluster, files and step. The recipient's passes stay theirs. */
async function follow(session: Session, { lesson, begun, progress, ...rest }: Link): Promise<void> {
  const { course, travel } = session;
  await enter(session, 'link', lesson, {
    ...rest,
    progress: { ...course.progress, ...progress },
    transcript: [],
    commands: [],
  });
  travel.undoStack.past = [];
  if (!progress) course.takeOver({ through: true, begun });
}

/** Gives a new session its first world: a link's, a saved one, or else the step's starting state. */
export async function begin(session: Session, { step, saved, link, progress = {} }: OpenOptions): Promise<void> {
  const { course, startingStates } = session;
  if (saved === undefined) course.progress = progress;
  else await load(session, await decodeSave(saved));
  if (link !== undefined) return follow(session, await (await import('./link/link')).decodeLink(link));
  if (step !== undefined && step !== course.step?.id) session.goToStep(step);
  if (saved !== undefined) return;
  await session.enter(await startingStates.of(course.step));
  session.attention.reset();
  course.takeOver();
}
