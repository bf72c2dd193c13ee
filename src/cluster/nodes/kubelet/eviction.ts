// The kubelet's eviction manager: what it does to Pods while its machine is short of something.

import { equal } from '../../../base/json';
import { allContainers, podRequests, qosClass } from '../../api/pod-resources';
import { parseQuantity } from '../../api/quantity';
import { isTolerated, TAINT } from '../../taints';
import { TIMING } from '../../timing';
import { keyOf } from '../../types';
import { findMachine, knownMachine, saveMachine, SHORTAGES, type MachineState, type Shortage } from '../machine/state';
import { SCARCE } from '../machine/stats';
import { writeSystemLog } from '../machine/system-log';
import type { PodDefinition, PodRun } from '../runtime/pod-runs';
import type { Rejection } from './admission';
import type { Kubelet } from './kubelet';
import { nodeEvent, podEvent, writeJournal } from './messages';
import { PRESSURE_CONDITIONS, pressuresOf } from './node-conditions';
import { postNodeStatus } from './registration';
import { beginTermination } from './termination';

/** That of `system-cluster-critical`, the lower of the two built-in classes. */
const CRITICAL_PRIORITY = 2_000_000_000;
/** Past a hard threshold, a Pod's own grace period does not count. */
const GRACE_SECONDS = 1;

/** For memory and disk, the thresholds are the kubelet's defaults: 100Mi and 10%. */
const SIGNALS: Record<Shortage, { resource: string; threshold: string; available: string }> = {
  memory: { resource: 'memory', threshold: '100Mi', available: `${SCARCE.memoryBytes / 1024}Ki` },
  disk: { resource: 'ephemeral-storage', threshold: '6267109878', available: `${SCARCE.diskKiB}Ki` },
  pid: { resource: 'pids', threshold: '1k', available: '212' },
};

const priorityOf = ({ spec }: PodDefinition): number => spec.priority ?? 0;
const isCritical = (pod: PodDefinition, isStatic: boolean): boolean => isStatic || priorityOf(pod) >= CRITICAL_PRIORITY;

/** Only where memory alone is short does a toleration count, or a request. */
export function rejectionUnderPressure(
  { world }: Kubelet,
  node: string,
  pod: PodDefinition,
  isStatic: boolean,
): Rejection | undefined {
  const pressures = pressuresOf(knownMachine(world, node));
  if (pressures.length === 0 || isCritical(pod, isStatic)) return undefined;
  const taint = { key: TAINT.memoryPressure, effect: 'NoSchedule' };
  if (equal(pressures, ['memory']) && (qosClass(pod.spec) !== 'BestEffort' || isTolerated(taint, pod.spec.tolerations)))
    return undefined;
  const conditions = pressures.map((shortage) => PRESSURE_CONDITIONS[shortage].type);
  return { reason: 'Evicted', message: `The node had condition: [${conditions.join(' ')}]. ` };
}

/** The kubelet measures its machine at intervals. The lab skips the turns that would find nothing to do. */
export function measureSoon({ timers, world }: Pick<Kubelet, 'timers' | 'world'>, node: string): void {
  if (knownMachine(world, node).shortOf) timers.enqueue('kubelet-eviction', node, TIMING.evictionMonitoring);
}

/** One turn: brings the node's conditions up to date, and evicts at most one Pod. */
export function manageEviction(kubelet: Kubelet, node: string): void {
  const { runs, timers, world } = kubelet;
  const machine = findMachine(world, node);
  if (!machine?.running) return;
  updatePressures(kubelet, machine);
  const shortage = SHORTAGES.find((each) => machine.shortOf?.includes(each));
  if (!shortage) return;

  const { resource } = SIGNALS[shortage];
  const active = runs.on(node).filter(({ ending }) => !ending);
  const isSpared = ({ pod, manifest }: PodRun): boolean => isCritical(pod, manifest !== undefined);
  const ranking = ranked(kubelet, active, shortage);
  const victim = ranking.find((run) => !isSpared(run));
  writeSystemLog(
    world,
    node,
    'reclaim',
    resource,
    ...ranking.map((run) => `${isSpared(run) ? '!' : ''}${keyOf(run.pod)}`),
  );
  nodeEvent(kubelet, node, 'Warning', 'EvictionThresholdMet', `Attempting to reclaim ${resource}`);
  if (!victim) return;
  const eviction = evictionMessage(kubelet, victim, shortage);
  const why = `the node is low on ${resource}, and the Pod is not critical`;
  podEvent(kubelet, victim, 'Warning', 'Evicted', eviction);
  writeJournal(kubelet, victim, `is evicting ${victim.pod.metadata.name} from ${node}: ${why}`);
  beginTermination(kubelet, victim, GRACE_SECONDS, { eviction });
  timers.enqueue('kubelet-sync', victim.uid, 0);
  timers.enqueue('kubelet-eviction', node, TIMING.nextEviction);
}

/** A condition outlasts its shortage for a while, so that it does not flap. */
function updatePressures(kubelet: Kubelet, { pressures: before = [], ...machine }: MachineState): void {
  const { journal, timers, world } = kubelet;
  const { name, shortOf = [] } = machine;
  const pressures = SHORTAGES.flatMap((shortage) => {
    if (shortOf.includes(shortage)) return [{ shortage }];
    const old = before.find((each) => each.shortage === shortage);
    const until = old?.until ?? world.now + TIMING.pressureTransition;
    if (!old || until <= world.now) return [];
    timers.enqueue('kubelet-eviction', name, until - world.now);
    return [{ shortage, until }];
  });
  if (equal(pressures, before)) return;
  saveMachine(world, { ...machine, ...(pressures.length > 0 && { pressures }) });
  for (const shortage of SHORTAGES) {
    const [had, has] = [before, pressures].map((list) => list.some((each) => each.shortage === shortage));
    const text = `${has ? 'reports' : 'no longer reports'} ${PRESSURE_CONDITIONS[shortage].type} on ${name}`;
    if (had !== has) journal.write({ actor: 'Kubelet', text, node: name });
  }
  postNodeStatus(kubelet, name);
}

/**
 * First the Pods that use more than they request, then by priority, then by how far they are over. Process IDs cannot be
 * requested, which leaves only priority.
 */
function ranked({ runtime }: Kubelet, candidates: PodRun[], shortage: Shortage): PodRun[] {
  const excess = (run: PodRun): number => {
    if (shortage === 'pid') return 0;
    const used = runtime.podStats(run).reduce((sum, usage) => sum + usage[shortage], 0);
    return used - (podRequests(run.pod.spec)[SIGNALS[shortage].resource] ?? 0);
  };
  return candidates.toSorted(
    (a, b) =>
      Number(excess(b) > 0) - Number(excess(a) > 0) || priorityOf(a.pod) - priorityOf(b.pod) || excess(b) - excess(a),
  );
}

function evictionMessage({ runtime }: Kubelet, run: PodRun, shortage: Shortage): string {
  const { resource, threshold, available } = SIGNALS[shortage];
  const low = `The node was low on resource: ${resource}. Threshold quantity: ${threshold}, available: ${available}. `;
  if (shortage === 'pid') return low;
  const overuse = runtime.podStats(run).map(({ name, [shortage]: used }) => {
    const request =
      allContainers(run.pod.spec).find((each) => each.name === name)?.resources?.requests?.[resource] ?? 0;
    return used > parseQuantity(request)
      ? `Container ${name} was using ${Math.ceil(used / 1024)}Ki, request is ${request}, has larger consumption of ${resource}. `
      : '';
  });
  return low + overuse.join('');
}
