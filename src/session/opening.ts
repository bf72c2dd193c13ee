import type { GivenStart } from '../lesson/player';
import type { Lesson } from '../protocol/lesson';
import type { OpenOptions } from '../protocol/messages';
import { mergeProgress } from '../protocol/progress';
import type { Link } from './link/link';
import type { Moment } from './moment';
import { reopenEditor } from './open-editor';
import { PartCache } from './part-cache';
import type { Save } from './save';
import { Session } from './session';
import { addNewFiles } from './starting-files';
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

async function openSave(session: Session, save: Save, { progress = {}, ownProgress = {} }: OpenOptions): Promise<void> {
  const { history, undo, paused } = save;
  const saved = save.moment.progress;
  const hasPasses = Object.values(saved).some(({ passed }) => passed);
  const moment = { ...save.moment, progress: mergeProgress(saved, progress, hasPasses ? {} : ownProgress) };
  await openMoment(session, 'saved work', moment);
  session.terminal.restoreHistory(history);
  if (undo) session.undoStack.restore(undo);
  session.opensPaused = paused === true;
  session.lastBeat = save.lastBeat;
  await reopenEditor(session, { ...save, moment });
  addNewFiles(session, save);
}

/** Takes a link's cluster, files and step. The steps that the recipient had passed stay passed. */
async function openLink(session: Session, link: Link): Promise<void> {
  const { world, step, followed, picked, begun, progress, paused } = link;
  const merged = mergeProgress(progress ?? {}, session.course.progress);
  await openMoment(session, 'link', { world, step, followed, picked, progress: merged, transcript: [], commands: [] });
  session.undoStack.clear();
  session.opensPaused = paused === true;
  if (!progress) session.course.takeOver({ through: true, begun });
}

/** A link that cannot be read has been reported when it was opened, and one to resume from is no starting point. */
async function startIn(lesson: Lesson, text: string): Promise<GivenStart | undefined> {
  const link = await readLink(lesson, text).catch(() => undefined);
  return link?.progress ? undefined : link;
}

/** The first world is a link's, a saved one, or else the step's starting state. */
export async function openSession(options: OpenOptions, cache = new PartCache()): Promise<Session> {
  const { lesson, step, saved, link, authorsLink } = options;
  const session = new Session(options);
  if (saved !== undefined) await openSave(session, await readSave(lesson, saved, cache), options);
  if (link !== undefined) await openLink(session, await readLink(lesson, link));
  else {
    if (step !== undefined) session.goToStep(step);
    if (saved === undefined) await session.openStep();
  }
  if (authorsLink !== undefined) session.startingStates.prefer(() => startIn(lesson, authorsLink));
  return session;
}

/** All that `openSession` brings back. */
export function saveOf(session: Session, paused: boolean): Save {
  const { editor, lesson, lastBeat } = session;
  return {
    ...session.toSave(),
    paused,
    lastBeat,
    editing: editor.editing ?? undefined,
    startingFiles: Object.keys(lesson.files),
  };
}
