import type { ClockState } from '../protocol/state';
import { Engine } from './engine';
import type { Moment } from './moment';
import type { Session } from './session';

/** What the learner is looking at. */
export type OnShow = Pick<ClockState, 'pace' | 'scrubbedTo'>;

/** The present, or the moment that the timeline shows, as Resume from here would give it. The session stays as it is. */
export async function momentOnShow(session: Session, { scrubbedTo }: OnShow): Promise<Moment> {
  const past = scrubbedTo === undefined ? undefined : session.history.at(scrubbedTo);
  if (scrubbedTo === undefined || !past) return session.moment();
  // The history has a moment only for each change in the diagram, and containers go on logging in between.
  const { cluster } = await Engine.start(past.world, {});
  await cluster.advance(Math.max(0, scrubbedTo - past.world.now));
  return { ...past, ...session.attention.snapshot(), world: cluster.world.snapshot() };
}
