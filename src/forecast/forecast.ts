// What Apply would do, found by running its command on a copy of the world and letting time pass.

import type { DaemonSet } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import type { Naming } from '../protocol/node-names';
import { isDaemonSet, type Draft } from '../view/draft';
import { namingOf, nodesInOrder } from '../view/nodes';
import type { Headless } from '../workstation/headless';
import { applyOn, type AppliedObject } from './apply';
import { daemonSetForecast, inSeconds, liveDaemonSet, readDaemonSet, type Reading } from './daemon-set';
import { QUIET, runUntilQuiet } from './horizon';
import { isRolledOut, Observer } from './observer';
import { problemsOf } from './problems';
import type { DaemonSetForecast, Forecast, ObjectResult } from './types';
import { unknownsOf } from './unknowns';
import { workloadEffects, workloadKey } from './workloads';

export type Copy = (world: WorldSnapshot) => Promise<Headless>;

export interface Forecasted {
  forecast: Forecast;
  /** The file's DaemonSets as Apply would leave them. */
  drafted: DaemonSet[];
  naming: Naming;
}

function objectResult({ manifest: { resource, object }, result }: AppliedObject): ObjectResult {
  const { namespace, name = '' } = object.metadata;
  return { kind: resource.kind, ...(namespace && { namespace }), name, result };
}

async function leaveAlone(copy: Copy, world: WorldSnapshot, until: number): Promise<Observer> {
  const lab = await copy(world);
  const observer = new Observer(lab.cluster);
  await lab.advance(until - world.now);
  return observer;
}

/** `command` applies the file whose text is `draft`. */
export async function forecastApply(
  copy: Copy,
  world: WorldSnapshot,
  draft: Draft,
  command: string,
): Promise<Forecasted> {
  const lab = await copy(world);
  const observer = new Observer(lab.cluster);
  const { objects, refusal, warnings } = await applyOn(lab, draft, command);
  const daemonSets = objects.filter(({ manifest }) => isDaemonSet(manifest));
  const isDone = (applied: AppliedObject): boolean => {
    const live = applied.after && liveDaemonSet(observer, applied);
    return !live || isRolledOut(live);
  };
  const isAccepted = objects.some(({ after }) => after);
  const quiet = (): number => (daemonSets.every(isDone) ? QUIET.afterSuccess : QUIET.afterFailure);
  const settled = !isAccepted || (await runUntilQuiet(lab, observer, quiet));

  const horizon = lab.cluster.world.now;
  let alone: Promise<Observer> | undefined;
  const leftAlone = (): Promise<Observer> => (alone ??= leaveAlone(copy, world, horizon));
  const own = daemonSets.map((each) => workloadKey(objectResult(each)));
  const workloads = isAccepted ? await workloadEffects(observer, own, leftAlone) : [];
  const unknowns = unknownsOf(observer);
  const readings: Reading[] = [];
  for (const applied of daemonSets) readings.push(await readDaemonSet(observer, applied, settled, leftAlone));

  const changed = objects.filter(({ result }) => result !== 'unchanged');
  const forecasts: DaemonSetForecast[] = [];
  for (const reading of readings) {
    const problems = reading.daemonSet ? await problemsOf(lab, observer, reading.daemonSet, reading.results) : [];
    forecasts.push(
      daemonSetForecast(
        reading,
        problems,
        changed.some((each) => each !== reading.applied),
      ),
    );
  }
  return {
    forecast: {
      daemonSets: forecasts,
      objects: objects.map(objectResult),
      workloads,
      ...(refusal !== undefined && { refusal }),
      warnings,
      unknowns,
      horizonSeconds: inSeconds(horizon - world.now),
      settled,
    },
    drafted: daemonSets.flatMap(({ after }) => (after ? (after as DaemonSet) : [])),
    naming: namingOf(nodesInOrder(lab.cluster.api).map(({ metadata }) => metadata.name)),
  };
}
