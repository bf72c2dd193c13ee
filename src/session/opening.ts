import type { OpenOptions } from '../protocol/messages';
import type { Link } from './link/link';
import type { Moment } from './moment';
import type { Save } from './save';
import { Session } from './session';
import { Unopenable } from './stored';
import { readLink, readSave } from './storing';

async function openMoment(session: Session, what: 'saved work' | 'link', moment: Moment): Promise<void> {
  session.course.restore(moment);
  try {
    await session.restore(moment);
  } catch (error) {
    throw Unopenable.damaged(what, error);
  }
}

async function openSave(session: Session, { moment, history, undo, paused }: Save): Promise<void> {
  await openMoment(session, 'saved work', moment);
  session.terminal.restoreHistory(history);
  if (undo) session.undoStack.restore(undo);
  session.opensPaused = paused === true;
}

/** Takes a link's cluster, files and step. The steps that the recipient had passed stay passed. */
async function openLink(session: Session, link: Link): Promise<void> {
  const { world, step, followed, picked, begun, progress, paused } = link;
  const merged = { ...session.course.progress, ...progress };
  await openMoment(session, 'link', { world, step, followed, picked, progress: merged, transcript: [], commands: [] });
  session.undoStack.clear();
  session.opensPaused = paused === true;
  if (!progress) session.course.takeOver({ through: true, begun });
}

/** The first world is a link's, a saved one, or else the step's starting state. */
export async function openSession(options: OpenOptions): Promise<Session> {
  const { lesson, step, saved, link } = options;
  const session = new Session(options);
  if (saved !== undefined) await openSave(session, await readSave(lesson, saved));
  if (link !== undefined) await openLink(session, await readLink(lesson, link));
  else {
    if (step !== undefined) session.goToStep(step);
    if (saved === undefined) await session.openStep();
  }
  return session;
}
