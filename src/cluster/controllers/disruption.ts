import { qualifiedPlural } from '../api/errors';
import { descriptorOf } from '../api/kinds';
import { resourceOfKind } from '../api/resources';
import { matchesSelector } from '../api/selectors';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isDeleting, isPodReady } from '../pods';
import {
  controllerOf,
  isKind,
  keyOf,
  splitKey,
  timestamp,
  type Kinds,
  type KubeObject,
  type meta,
  type Pod,
} from '../types';
import { WorkQueue } from './queue';
import { resolveCount } from './templates';
import { updateStatus } from './writes';

type Budget = Kinds['PodDisruptionBudget'];

const SOURCE = { component: 'controllermanager' };

const covers = ({ spec }: Budget, pod: KubeObject | undefined): boolean =>
  !!pod && !!spec.selector && matchesSelector(spec.selector, pod.metadata.labels);

/** Works out how many evictions each PodDisruptionBudget allows. */
export class DisruptionController implements Component {
  readonly handlers: Component['handlers'];
  private readonly queue: WorkQueue;

  constructor(private readonly context: Context) {
    this.queue = new WorkQueue(context, 'disruption', (key) => this.sync(key));
    this.handlers = this.queue.handlers;
  }

  observe({ object, old }: WatchEvent): void {
    if (isKind(object, 'PodDisruptionBudget')) this.queue.add(keyOf(object));
    else if (isKind(object, 'Pod'))
      for (const budget of this.context.api.list('PodDisruptionBudget', { namespace: object.metadata.namespace }))
        if (covers(budget, object) || covers(budget, old)) this.queue.add(keyOf(budget));
  }

  private sync(key: string): void {
    const { api, events } = this.context;
    const budget = api.get('PodDisruptionBudget', ...splitKey(key));
    if (!budget) return;
    const pods = api.list('Pod', { namespace: budget.metadata.namespace }).filter((pod) => covers(budget, pod));
    if (pods.length === 0) events.record(budget, 'Normal', 'NoPods', 'No matching pods found', SOURCE);
    const { minAvailable, maxUnavailable } = budget.spec;
    const byScale = maxUnavailable !== undefined || typeof minAvailable === 'string';
    const expectedPods = byScale ? this.scaleOf(pods) : minAvailable === undefined ? 0 : pods.length;
    if (typeof expectedPods === 'string') {
      events.record(
        budget,
        'Warning',
        'CalculateExpectedPodCountFailed',
        `Failed to calculate the number of expected pods: ${expectedPods}`,
        SOURCE,
      );
      const conditions = this.allowed(budget, false, 'SyncFailed', expectedPods, budget.status.observedGeneration);
      return void updateStatus(api, budget, { ...budget.status, conditions, disruptionsAllowed: 0 });
    }

    const desiredHealthy =
      maxUnavailable === undefined
        ? resolveCount(minAvailable, expectedPods, Math.ceil)
        : Math.max(0, expectedPods - resolveCount(maxUnavailable, expectedPods, Math.ceil));
    const currentHealthy = pods.filter((pod) => isPodReady(pod) && !isDeleting(pod)).length;
    const disruptionsAllowed = expectedPods > 0 ? Math.max(0, currentHealthy - desiredHealthy) : 0;
    const observedGeneration = budget.metadata.generation;
    const reason = disruptionsAllowed > 0 ? 'SufficientPods' : 'InsufficientPods';
    const conditions = this.allowed(budget, disruptionsAllowed > 0, reason, '', observedGeneration);
    updateStatus(api, budget, {
      conditions,
      currentHealthy,
      desiredHealthy,
      disruptionsAllowed,
      expectedPods,
      observedGeneration,
    });
  }

  /** The replicas that the Pods' controllers want, or why that cannot be known, as for a DaemonSet. */
  private scaleOf(pods: Pod[]): number | string {
    const { api } = this.context;
    const scales = new Map<string, number>();
    for (const pod of pods) {
      const reference = controllerOf(pod);
      if (!reference) continue;
      const owner = api.byUid(reference.uid);
      const resource = resourceOfKind(reference.kind);
      if (!owner || !resource) return `found no controllers for pod "${pod.metadata.name}"`;
      const parent = api.byUid(controllerOf(owner)?.uid ?? '');
      const scaled = isKind(owner, 'ReplicaSet') && parent && isKind(parent, 'Deployment') ? parent : owner;
      const scale = descriptorOf(scaled.kind).scale?.(scaled);
      if (!scale) return `${qualifiedPlural(resource)} does not implement the scale subresource`;
      scales.set(scaled.metadata.uid, scale.desired ?? 1);
    }
    return [...scales.values()].reduce((sum, replicas) => sum + replicas, 0);
  }

  private allowed(
    budget: Budget,
    truth: boolean,
    reason: string,
    message: string,
    observedGeneration?: number,
  ): meta.Condition[] {
    const status = truth ? 'True' : 'False';
    const unchanged = budget.status.conditions?.find((condition) => condition.status === status);
    const lastTransitionTime = unchanged?.lastTransitionTime ?? timestamp(this.context.world.now);
    return [{ lastTransitionTime, message, observedGeneration, reason, status, type: 'DisruptionAllowed' }];
  }
}
