// The present, or the moment that the timeline shows, as Resume from here would give it. The session stays as it is.

import type { ClockState } from '../protocol/state';
import { Engine } from './engine';
import type { Moment } from './moment';
import type { Session } from './session';

/** What the learner is looking at. */
export type OnShow = Pick<ClockState, 'pace' | 'scrubbedTo'>;

async function pastOnShow({ history }: Session, { scrubbedTo }: OnShow): Promise<[Moment, Engine] | undefined> {
  const past = scrubbedTo === undefined ? undefined : history.at(scrubbedTo);
  if (scrubbedTo === undefined || !past) return undefined;
  // The history has a moment only for each change in the diagram, and containers go on logging in between.
  const engine = await Engine.start(past.world, {});
  await engine.cluster.advance(Math.max(0, scrubbedTo - past.world.now));
  return [past, engine];
}

export async function momentOnShow(session: Session, onShow: OnShow): Promise<Moment> {
  const [past, engine] = (await pastOnShow(session, onShow)) ?? [];
  if (!past || !engine) return session.moment();
  return { ...past, ...session.attention.snapshot(), world: engine.cluster.world.snapshot() };
}

export async function engineOnShow(session: Session, onShow: OnShow): Promise<Pick<Engine, 'cluster' | 'workstation'>> {
  return (await pastOnShow(session, onShow))?.[1] ?? session;
}
