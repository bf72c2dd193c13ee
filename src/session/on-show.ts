// The present, or the past moment that the timeline shows. The session stays as it is.

import type { WorldSnapshot } from '../cluster/world';
import type { ClockState } from '../protocol/state';
import { Engine } from './engine';
import type { Moment } from './moment';
import type { Session } from './session';

/** What the learner is looking at. */
export type OnShow = Pick<ClockState, 'pace' | 'scrubbedTo'>;

/**
 * The diagram shows the history's last moment before `time`, and containers go on logging after that. This runs on to
 * `time`, but stops short of anything that would change the diagram.
 */
async function runOn(world: WorldSnapshot, time: number): Promise<WorldSnapshot> {
  if (time <= world.now) return world;
  const engine = await Engine.start(world, {});
  const { cluster, version } = engine;
  const changed = await cluster.advance(time - world.now, () => engine.version !== version);
  return changed ? runOn(world, cluster.world.now - 1) : cluster.world.snapshot();
}

export async function momentOnShow(session: Session, { scrubbedTo }: OnShow): Promise<Moment> {
  const past = scrubbedTo === undefined ? undefined : session.history.at(scrubbedTo);
  if (scrubbedTo === undefined || !past) return session.moment();
  return { ...past, ...session.attention.snapshot(), world: await runOn(past.world, scrubbedTo) };
}

export async function engineOnShow(
  session: Session,
  { scrubbedTo }: OnShow,
): Promise<Pick<Engine, 'cluster' | 'workstation'>> {
  const past = scrubbedTo === undefined ? undefined : session.history.at(scrubbedTo);
  return past ? Engine.start(past.world, {}) : session;
}
