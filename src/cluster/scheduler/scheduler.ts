import { z } from 'zod/mini';
import { byText, equal } from '../../base/json';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { markDisrupted, remove, updateStatus } from '../controllers/writes';
import type { EventType } from '../events';
import { CLUSTER_NAME } from '../constants';
import { isPodActive, podCondition, withPodCondition } from '../pods';
import { controlPlaneProcess } from '../process';
import { defineTable } from '../table-definition';
import { TIMING } from '../timing';
import { isKind, keyOf, splitKey, type Node, type Pod } from '../types';
import { checkVolumes, DEFAULT_SCHEDULER, namedNodes, whyNotQueued } from './explain';
import { PLUGINS, type Plugin, type Rejection } from './filter';
import { filterFor } from './fit';
import { summarize } from './messages';
import { planPreemption, PREEMPTED, type Preemption } from './preemption';
import { filtersAffectedBy } from './requeue';
import { bestNodes } from './score';
import { priorityOf, reachesFar, viewFor } from './view';

/** For each Pod that fits nowhere, the filters that rejected it. */
const UNSCHEDULABLE = defineTable({ name: 'unschedulable-pods', row: z.array(z.enum(PLUGINS)) });
const MANAGER = 'kube-scheduler';

interface Failure {
  message: string;
  why: string;
  plugins: Plugin[];
  nominated?: string;
}

export function createScheduler(context: Context): Component {
  return controlPlaneProcess(context, 'kube-scheduler', () => [new Scheduler(context)]);
}

const isWaiting = (pod: Pod): boolean => !pod.spec.nodeName && isPodActive(pod) && !whyNotQueued(pod);

class Scheduler implements Component {
  readonly memory = [UNSCHEDULABLE];
  readonly handlers = {
    scheduler: { run: (key: string): void => this.schedule(key), underWay: true },
    'scheduler-requeue': {
      run: (plugin: string): void => this.requeue((plugins) => plugins.includes(plugin as Plugin)),
      underWay: true,
    },
    'scheduler-flush': { run: (): void => this.requeue(() => true), underWay: false },
  };
  /** A cache of the few Pods that `reachesFar`, by uid. */
  private farReaching?: Map<string, Pod>;

  constructor(private readonly context: Context) {}

  observe(event: WatchEvent): void {
    const { timers, world } = this.context;
    const { type, object, old } = event;
    const unschedulable = world.table(UNSCHEDULABLE);
    if (isKind(object, 'Pod')) {
      if (type !== 'DELETED' && reachesFar(object)) this.farReaching?.set(object.metadata.uid, object);
      else this.farReaching?.delete(object.metadata.uid);
      if (type === 'DELETED' || !isWaiting(object)) {
        if (unschedulable.delete(keyOf(object)) && unschedulable.size === 0) timers.cancel('scheduler-flush', '');
      } else if (!old || !equal((old as Pod).spec, object.spec) || !equal(old.metadata.labels, object.metadata.labels))
        timers.enqueue('scheduler', keyOf(object), TIMING.schedulerReaction);
    }
    if (unschedulable.size > 0)
      for (const plugin of filtersAffectedBy(event))
        timers.enqueue('scheduler-requeue', plugin, TIMING.schedulerReaction);
  }

  /** Higher priorities get the first try at whatever came free. */
  private requeue(concerned: (plugins: Plugin[]) => boolean): void {
    const { api, timers, world } = this.context;
    const pods = world
      .table(UNSCHEDULABLE)
      .entries()
      .flatMap(([key, plugins]) => (concerned(plugins) && api.get('Pod', ...splitKey(key))) || []);
    for (const pod of pods.sort((a, b) => priorityOf(b) - priorityOf(a))) timers.set('scheduler', keyOf(pod), 0);
  }

  private schedule(key: string): void {
    const { api, world } = this.context;
    const pod = api.get('Pod', ...splitKey(key));
    if (!pod || !isWaiting(pod)) return;
    const names = namedNodes(pod);
    const blocked = checkVolumes(api, pod) ?? (names?.length === 0 ? CONFLICT : undefined);
    if (blocked) {
      const message = `0/${api.list('Node').length} nodes are available: ${blocked.reasons.join()}. not found`;
      return this.fail(pod, { message, why: blocked.text, plugins: [blocked.plugin] });
    }

    const view = viewFor(api, pod, this.farReachingPods());
    const filter = filterFor(view, pod);
    const nodes = names?.flatMap((name) => api.get('Node', undefined, name) ?? []) ?? api.list('Node');
    const verdicts = nodes.map((node) => ({ node, rejection: filter(node) }));
    const feasible = verdicts.flatMap(({ node, rejection }) => (rejection ? [] : [node]));
    if (feasible.length === 0)
      return this.fail(pod, this.diagnose(pod, verdicts as { node: Node; rejection: Rejection }[]));

    const nominated = feasible.find((node) => node.metadata.name === pod.status.nominatedNodeName);
    if (nominated) this.bind(pod, nominated, 'the room that it was waiting for is free');
    else if (feasible.length > 1)
      this.bind(
        pod,
        world.random.pick(bestNodes(view, pod, feasible)),
        `it scores best of the ${feasible.length} nodes that fit`,
      );
    else
      this.bind(
        pod,
        feasible[0] as Node,
        names ? 'the Pod is meant for that node, and fits' : 'it is the only node that fits',
      );
  }

  private farReachingPods(): Pod[] {
    this.farReaching ??= new Map(
      this.context.api
        .list('Pod')
        .filter(reachesFar)
        .map((pod) => [pod.metadata.uid, pod]),
    );
    return [...this.farReaching.values()].sort((a, b) => byText(keyOf(a), keyOf(b)));
  }

  private bind(pod: Pod, { metadata: { name: node } }: Node, why: string): void {
    const { name, namespace = '' } = pod.metadata;
    this.context.api.bind(namespace, name, node);
    this.record(pod, 'Normal', 'Scheduled', 'Binding', `Successfully assigned ${keyOf(pod)} to ${node}`);
    this.context.journal.write({ actor: 'Scheduler', text: `assigned ${name} to ${node}: ${why}`, node, namespace });
  }

  /** Words the failure, and makes room if the Pod's priority allows. */
  private diagnose(pod: Pod, verdicts: { node: Node; rejection: Rejection }[]): Failure {
    const { api } = this.context;
    const total = api.list('Node').length;
    const rejections = verdicts.map(({ rejection }) => rejection);
    const plugins = [
      ...new Set(rejections.length > 0 ? rejections.map(({ plugin }) => plugin) : (['NodeAffinity'] as const)),
    ];
    if (total === 0) return { message: 'no nodes available to schedule pods', why: 'there are no nodes', plugins };
    const closest = verdicts.find(({ rejection }) => rejection.resolvable) ?? verdicts.at(-1);
    const why = closest
      ? `on ${closest.node.metadata.name}, ${closest.rejection.text}`
      : 'the node that it names does not exist';
    const summary = summarize(
      total,
      rejections.map(({ reasons }) => reasons),
      "node(s) didn't satisfy plugin(s) [NodeAffinity]",
    );

    const hopeful = verdicts.flatMap(({ node, rejection }) => (rejection.resolvable ? [node] : []));
    const outcome = planPreemption(api, pod, hopeful, this.farReachingPods());
    if ('victims' in outcome) {
      this.preempt(pod, outcome);
      return { message: summary, why, plugins, nominated: outcome.node };
    }
    const message = `${summary} no new claims to deallocate, preemption: ${outcome.refusal}`;
    return { message, why, plugins, nominated: outcome.keepsNomination && pod.status.nominatedNodeName };
  }

  private preempt(pod: Pod, { node, victims }: Preemption): void {
    const { context } = this;
    for (const victim of victims) {
      markDisrupted(
        context,
        victim,
        PREEMPTED,
        `${DEFAULT_SCHEDULER}: preempting to accommodate a higher priority pod`,
        MANAGER,
      );
      remove(context.api, victim);
      this.record(
        victim,
        'Normal',
        'Preempted',
        'Preempting',
        `Preempted by pod ${pod.metadata.uid} on node ${node}`,
        pod,
      );
      const why = `${pod.metadata.name} needs the room, and its priority of ${priorityOf(pod)} beats ${priorityOf(victim)}`;
      const { name, namespace } = victim.metadata;
      context.journal.write({ actor: 'Scheduler', text: `preempted ${name} on ${node}: ${why}`, node, namespace });
    }
  }

  private fail(pod: Pod, { message, why, plugins, nominated }: Failure): void {
    const { api, journal, timers, world } = this.context;
    const { name, namespace, generation } = pod.metadata;
    world.table(UNSCHEDULABLE).set(keyOf(pod), plugins);
    timers.enqueue('scheduler-flush', '', TIMING.unschedulableRetry);
    this.record(pod, 'Warning', 'FailedScheduling', 'Scheduling', message);
    if (podCondition(pod, 'PodScheduled')?.message !== message)
      journal.write({ actor: 'Scheduler', text: `found no place for ${name}: ${why}`, namespace });
    const condition = {
      type: 'PodScheduled',
      status: 'False',
      reason: 'Unschedulable',
      message,
      observedGeneration: generation,
    };
    const conditions = withPodCondition(pod, condition, world.now);
    updateStatus(api, pod, { ...pod.status, conditions, nominatedNodeName: nominated }, MANAGER);
  }

  private record(pod: Pod, type: EventType, reason: string, action: string, message: string, related?: Pod): void {
    const instance = `${DEFAULT_SCHEDULER}-${CLUSTER_NAME}-control-plane`;
    this.context.events.recordAction(pod, type, reason, message, {
      action,
      component: DEFAULT_SCHEDULER,
      instance,
      related,
    });
  }
}

const CONFLICT: Rejection = {
  plugin: 'NodeAffinity',
  reasons: ['pod affinity terms conflict'],
  text: 'its node affinity asks for two different node names',
  path: ['affinity'],
  resolvable: false,
};
