import { memo } from '../base/memo';
import type { Cluster } from './cluster';
import { expectedToSettleBy } from './node-activity';
import { findMachine } from './nodes/machine/state';
import type { Pod } from './types';

const settling = new WeakMap<Cluster, ReturnType<typeof memo<Pod[]>>>();

/** The Pods that are starting or stopping. Every update asks, and most follow no write to the API. */
function settlingPods(cluster: Cluster): Pod[] {
  const { api, world } = cluster;
  const known = settling.get(cluster) ?? memo<Pod[]>();
  settling.set(cluster, known);
  return known([world.counted('resourceVersion')], () =>
    api.list('Pod').filter((pod) => expectedToSettleBy(pod) > -Infinity),
  );
}

/**
 * Whether something is in progress that will finish by itself: a rollout step, a Pod starting or stopping, a node
 * about to go NotReady, a timed eviction. Crash loops, failing probes and sleeping scripts are steady states.
 */
export function isUnderWay(cluster: Cluster): boolean {
  if (cluster.timers.pending().some((timer) => cluster.countsAsWork(timer))) return true;
  const next = cluster.nextAt();
  return settlingPods(cluster).some(
    (pod) => next <= expectedToSettleBy(pod) && findMachine(cluster.world, pod.spec.nodeName ?? '')?.running,
  );
}
