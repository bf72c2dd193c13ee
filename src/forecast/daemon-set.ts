// From what became of a DaemonSet on a copy to its forecast.

import { equal } from '../base/json';
import { podSpecOf } from '../cluster/controllers/daemonset/daemon-pods';
import type { DaemonSet } from '../cluster/types';
import type { NodeChange } from '../protocol/diagram';
import { compareWithLive } from '../view/file/drift';
import { nodesInOrder } from '../view/nodes';
import { Subject } from '../view/subject';
import { survivingFields } from '../view/unchanged';
import { verdictOn } from '../view/verdict';
import type { AppliedObject } from './apply';
import { coverageAfter, standingsOf, type Standings } from './coverage';
import { nodeResults, templateDifference, type NodeResult } from './node-results';
import { isRolledOut, type Observer } from './observer';
import type { DaemonSetForecast, Problem } from './types';

export const inSeconds = (ms: number): number => Math.round(ms / 100) / 10;

/** A DaemonSet of the file at the horizon, read before anything more is tried on the copy. */
export interface Reading {
  applied: AppliedObject;
  daemonSet?: DaemonSet;
  standings?: Standings;
  results: NodeResult[];
  outcome: DaemonSetForecast['outcome'];
  seconds: number;
  /** Why the rollout does not go on, where no node is at fault. */
  holdUp?: Problem;
}

export function liveDaemonSet({ cluster }: Observer, { manifest }: AppliedObject): DaemonSet | undefined {
  const { namespace, name = '' } = manifest.object.metadata;
  return cluster.api.get('DaemonSet', namespace, name);
}

/** With its old template a DaemonSet may be rolling out already, and what it would do anyway is not Apply's doing. */
async function dueToApply(
  applied: AppliedObject,
  results: NodeResult[],
  leftAlone: () => Promise<Observer>,
): Promise<NodeResult[]> {
  const [before, after] = [applied.before, applied.after] as (DaemonSet | undefined)[];
  const keepsTemplate = before && equal(before.spec.template, after?.spec.template);
  if (!keepsTemplate || !results.some(({ action, problem }) => action ?? problem)) return results;
  const other = await leftAlone();
  const anyway = new Map(nodeResults(other, liveDaemonSet(other, applied) ?? before).map((each) => [each.node, each]));
  const same = results.every(({ node, action, problem }) => {
    const there = anyway.get(node);
    return there?.action === action && !there?.problem === !problem;
  });
  if (same && applied.result === 'unchanged') return [];
  return results.map((result) =>
    result.action !== 'outdate' && result.action === anyway.get(result.node)?.action
      ? { ...result, action: undefined }
      : result,
  );
}

function holdUpOf({ cluster }: Observer, daemonSet: DaemonSet, results: NodeResult[]): Problem {
  const nodes = results.filter(({ action }) => action === 'outdate').map(({ node }) => node);
  const first = nodesInOrder(cluster.api).find(({ metadata }) => metadata.name === nodes[0]);
  const reason = first && verdictOn(cluster, new Subject(cluster.api, daemonSet), first).reason;
  const cause = reason?.replace(/^stays.*?(again: |because )/, '') ?? 'the controller does not go on';
  return { reason: cause, count: nodes.length, nodes, lose: 0 };
}

export async function readDaemonSet(
  observer: Observer,
  applied: AppliedObject,
  settled: boolean,
  leftAlone: () => Promise<Observer>,
): Promise<Reading> {
  const daemonSet = liveDaemonSet(observer, applied);
  const standings = daemonSet && standingsOf(observer.cluster, daemonSet);
  const untouched = { applied, daemonSet, standings, results: [], seconds: 0 };
  if (applied.result === 'refused') return { ...untouched, outcome: 'refused' };
  if (!daemonSet) return { ...untouched, outcome: 'unchanged' };
  const results = await dueToApply(applied, nodeResults(observer, daemonSet), leftAlone);
  if (applied.result === 'unchanged' && !results.some(({ action, problem }) => action ?? problem)) {
    // With no results it fares as it would anyway. With some, it may have been mended by another object of the file.
    const wasWhole = isRolledOut(applied.before as DaemonSet);
    if (results.length === 0 || wasWhole || isRolledOut(liveDaemonSet(await leftAlone(), applied) ?? daemonSet))
      return { ...untouched, outcome: 'unchanged' };
  }

  const { progressAt, rolledOut } = observer.recordOf(daemonSet.metadata.uid);
  const rolledOutAt = rolledOut?.generation === daemonSet.metadata.generation ? rolledOut?.at : undefined;
  const failing = results.filter(({ problem }) => problem);
  const reading = { applied, daemonSet, standings, results, seconds: inSeconds(progressAt - observer.start) };
  // `kubectl rollout status` reports success once every Pod has been available, even if they crash afterwards.
  if (isRolledOut(daemonSet) || (rolledOutAt !== undefined && failing.every(({ relapsed }) => relapsed)))
    return {
      ...reading,
      outcome: 'completes',
      seconds: inSeconds(Math.max(progressAt, rolledOutAt ?? 0) - observer.start),
    };
  const keepsOld = results.some(({ action }) => action === 'outdate');
  if (keepsOld && daemonSet.spec.updateStrategy?.type === 'OnDelete') return { ...reading, outcome: 'waits' };
  if (!settled && !failing.some(({ relapsed }) => relapsed)) {
    // It is still moving, so the nodes that it is busy with have no problem, and those it has not reached will follow.
    const underWay = results.map(({ problem: _busy, ...result }): NodeResult => ({
      ...result,
      action: result.excluded === undefined && result.hadReadyPod && result.action ? 'replace' : result.action,
    }));
    return {
      ...reading,
      results: underWay,
      outcome: 'completes',
      seconds: inSeconds(observer.cluster.world.now - observer.start),
    };
  }
  return {
    ...reading,
    outcome: 'stalls',
    ...(failing.length === 0 && { holdUp: holdUpOf(observer, daemonSet, results) }),
  };
}

function nodeChanges({ applied, daemonSet, results, outcome, holdUp }: Reading, problems: Problem[]): NodeChange[] {
  if (!daemonSet) return [];
  const images = podSpecOf(daemonSet)
    .containers.map(({ image }) => image)
    .join(', ');
  const difference = templateDifference(applied.before as DaemonSet | undefined, daemonSet);
  const kept =
    outcome === 'waits' ? 'OnDelete waits for you to delete it' : (holdUp?.reason ?? 'the rollout stalls first');
  return results.flatMap(({ node, action, excluded = '', problem: own }): NodeChange | [] => {
    const problem = problems.find(({ nodes }) => nodes.includes(node));
    if (problem && problem.count < problem.nodes.length) return { node, action: 'risk', reason: problem.reason };
    if (own) return { node, action: outcome === 'stalls' ? 'stall' : 'fail', reason: own };
    const reasons = { add: images, replace: difference, remove: excluded, outdate: kept };
    return action ? { node, action, reason: reasons[action] } : [];
  });
}

export function daemonSetForecast(reading: Reading, problems: Problem[], othersChange: boolean): DaemonSetForecast {
  const { applied, daemonSet, standings, results, outcome, seconds, holdUp } = reading;
  const { manifest, before, after, result } = applied;
  const { namespace = '', name = '' } = manifest.object.metadata;
  const count = (wanted: NodeResult['action']): number => results.filter(({ action }) => action === wanted).length;
  const recovered = results.filter(({ action, problem }) => action === 'replace' && !problem);
  const nodes = nodeChanges(reading, problems);
  return {
    namespace,
    name,
    outcome,
    seconds,
    status: daemonSet?.status ?? null,
    pods: { added: count('add'), replaced: count('replace'), removed: count('remove'), keptOld: count('outdate') },
    secondsWithoutReadyPod: inSeconds(Math.max(0, ...recovered.map(({ gap }) => gap))),
    problems: holdUp ? [holdUp] : problems,
    nodes,
    coverage: standings ? coverageAfter(standings, nodes) : null,
    surviving: before && after ? survivingFields(manifest, before, after) : [],
    reverts: result === 'configured' && !othersChange && compareWithLive(manifest, before!)?.edited === false,
  };
}
