// Makes the links and files that share a session.

import { definitionOf } from '../cluster/table-definition';
import type { WorldSnapshot } from '../cluster/world';
import type { SharedState, ShareOptions } from '../protocol/sharing';
import { progressOf } from '../protocol/steps';
import { Course } from './course';
import { encodeLink, type Link } from './link/link';
import type { Moment } from './moment';
import { momentOnShow, type OnShow } from './on-show';
import { encodeSave } from './save';
import type { Session } from './session';

function forOthers(world: WorldSnapshot): WorldSnapshot {
  const tables = new Map(world.tables);
  for (const [name, rows] of world.tables) {
    const left = definitionOf(name).forOthers?.([...rows]);
    if (left) tables.set(name, new Map(left));
  }
  return { ...world, tables };
}

const isHeld = ({ pace, scrubbedTo }: OnShow): true | undefined =>
  pace === 'paused' || scrubbedTo !== undefined || undefined;

export function linkOf(session: Session, withProgress: boolean, moment: Moment = session.moment()): Link {
  const { world, step, followed, picked, progress } = moment;
  const { begun } = progressOf(progress, step ?? '');
  const link = { lesson: session.lesson.id, world, step, followed, picked, begun };
  return withProgress ? { ...link, progress } : { ...link, world: forOthers(world) };
}

export async function share(session: Session, onShow: OnShow, options: ShareOptions): Promise<SharedState | null> {
  // A link to resume from is of the present, or the work since the moment on show would be lost.
  const shown = options.withProgress ? { pace: onShow.pace } : onShow;
  const link = linkOf(session, options.withProgress, await momentOnShow(session, shown));
  return encodeLink({ ...link, paused: isHeld(shown) }, options.room);
}

/** A save that holds what a link for others would, with none of the cluster's past left out. */
export async function shareAsFile(session: Session, onShow: OnShow): Promise<string> {
  const { lesson, begun, ...rest } = linkOf(session, false, await momentOnShow(session, onShow));
  // As when a link is opened, what comes already done must not pass a task for the recipient.
  const course = new Course(session.lesson);
  course.restore({ step: rest.step, progress: {} });
  course.takeOver({ through: true, begun });
  const moment = { ...rest, progress: course.progress, transcript: [], commands: [] };
  return encodeSave({ lesson, moment, history: [], paused: isHeld(onShow) });
}
