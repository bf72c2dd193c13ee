import type { Cluster } from './cluster';
import { expectedToSettleBy } from './node-activity';
import { findMachine } from './nodes/machine/state';

/**
 * Whether something is in progress that will finish by itself: a rollout step, a Pod starting or stopping, a node
 * about to go NotReady, a timed eviction. Crash loops, failing probes and sleeping scripts are steady states.
 */
export function isUnderWay(cluster: Cluster): boolean {
  if (cluster.timers.pending().some((timer) => cluster.countsAsWork(timer))) return true;
  const next = cluster.nextAt();
  return cluster.api
    .list('Pod')
    .some((pod) => next <= expectedToSettleBy(pod) && findMachine(cluster.world, pod.spec.nodeName ?? '')?.running);
}
