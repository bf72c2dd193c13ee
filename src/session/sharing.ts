// Makes the links and files that share a session.

import type { SharedState, ShareOptions } from '../protocol/sharing';
import type { ClockState } from '../protocol/state';
import { progressOf } from '../protocol/steps';
import { encodeLink, type Link } from './link/link';
import type { Session } from './session';

/** What the learner is looking at. */
export type OnShow = Pick<ClockState, 'pace' | 'scrubbedTo'>;

export function linkOf(session: Session, withProgress: boolean): Link {
  const { world, step, followed, picked, progress } = session.moment();
  const { begun } = progressOf(progress, step ?? '');
  const link = { lesson: session.lesson.id, world, step, followed, picked, begun };
  return withProgress ? { ...link, progress } : link;
}

export function share(session: Session, { pace }: OnShow, options: ShareOptions): Promise<SharedState | null> {
  return encodeLink({ ...linkOf(session, options.withProgress), paused: pace === 'paused' || undefined }, options.room);
}
