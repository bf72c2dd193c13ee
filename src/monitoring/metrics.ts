import { z } from 'zod/mini';
import { stringMapSchema, stringPairsSchema } from '../base/schemas';
import { controllerOf, isKind, type DaemonSet, type KubeObject, type Node, type Pod } from '../cluster/types';
import type { Labels } from '../protocol/monitoring';

export const KINDS = ['DaemonSet', 'Node', 'Pod'] as const;

export const FACTS_SCHEMAS = {
  DaemonSet: z.object({ id: stringMapSchema, values: z.record(z.string(), z.optional(z.nullable(z.number()))) }),
  Node: z.object({
    id: stringMapSchema,
    taints: z.array(stringMapSchema),
    conditions: stringPairsSchema,
    unschedulable: z.boolean(),
  }),
  Pod: z.object({
    id: stringMapSchema,
    info: stringMapSchema,
    phase: z.string(),
    waiting: z.array(stringMapSchema),
    ready: z.optional(z.string()),
  }),
};

type FactsByKind = { [K in keyof typeof FACTS_SCHEMAS]: z.infer<(typeof FACTS_SCHEMAS)[K]> };

const seconds = (time: string | undefined): number | null => (time ? Date.parse(time) / 1000 : null);

function daemonSetFacts({ metadata, status }: DaemonSet): FactsByKind['DaemonSet'] {
  return {
    id: { namespace: metadata.namespace ?? '', daemonset: metadata.name },
    values: {
      status_desired_number_scheduled: status.desiredNumberScheduled,
      status_current_number_scheduled: status.currentNumberScheduled,
      status_updated_number_scheduled: status.updatedNumberScheduled ?? 0,
      status_number_ready: status.numberReady,
      status_number_available: status.numberAvailable ?? 0,
      status_number_unavailable: status.numberUnavailable ?? 0,
      status_number_misscheduled: status.numberMisscheduled,
      status_observed_generation: status.observedGeneration ?? 0,
      metadata_generation: metadata.generation ?? 0,
      created: seconds(metadata.creationTimestamp),
      deletion_timestamp: seconds(metadata.deletionTimestamp),
    },
  };
}

function nodeFacts({ metadata, spec, status }: Node): FactsByKind['Node'] {
  return {
    id: { node: metadata.name },
    taints: (spec.taints ?? []).map(({ key, value = '', effect }) => ({ key, value, effect })),
    conditions: (status.conditions ?? []).map((condition) => [condition.type, condition.status.toLowerCase()]),
    unschedulable: spec.unschedulable ?? false,
  };
}

function podFacts(pod: Pod): FactsByKind['Pod'] {
  const { metadata, spec, status } = pod;
  const owner = controllerOf(pod);
  return {
    id: { namespace: metadata.namespace ?? '', pod: metadata.name, uid: metadata.uid },
    info: {
      node: spec.nodeName ?? '',
      host_ip: status.hostIP ?? '',
      pod_ip: status.podIP ?? '',
      created_by_kind: owner?.kind ?? '',
      created_by_name: owner?.name ?? '',
      priority_class: spec.priorityClassName ?? '',
      host_network: String(spec.hostNetwork ?? false),
    },
    phase: status.phase ?? '',
    ready: status.conditions?.find(({ type }) => type === 'Ready')?.status.toLowerCase() ?? '',
    waiting: (status.containerStatuses ?? []).flatMap(({ name, state }) =>
      state?.waiting?.reason ? [{ container: name, reason: state.waiting.reason }] : [],
    ),
  };
}

/** The few fields of an object that its metrics are made from. `id` holds the labels that they all have. */
export type Facts = FactsByKind[keyof FactsByKind];

export function factsOf(object: KubeObject): Facts | undefined {
  if (isKind(object, 'Pod')) return podFacts(object);
  if (isKind(object, 'Node')) return nodeFacts(object);
  return isKind(object, 'DaemonSet') ? daemonSetFacts(object) : undefined;
}

type Reading = [labels: Labels, value: number];

export interface Metric {
  kind: keyof FactsByKind;
  read(facts: Facts): Reading[];
}

function metric<K extends keyof FactsByKind>(kind: K, read: (facts: FactsByKind[K]) => Reading[]): Metric {
  return { kind, read: (facts) => read(facts as FactsByKind[K]) };
}

const present = (labels: Labels): Reading => [labels, 1];

const DAEMON_SET_VALUES = [
  'status_desired_number_scheduled',
  'status_current_number_scheduled',
  'status_updated_number_scheduled',
  'status_number_ready',
  'status_number_available',
  'status_number_unavailable',
  'status_number_misscheduled',
  'status_observed_generation',
  'metadata_generation',
  'created',
  'deletion_timestamp',
];
const STATUSES = ['true', 'false', 'unknown'];
const PHASES = ['Pending', 'Running', 'Succeeded', 'Failed', 'Unknown'];

/** The series of kube-state-metrics that concern DaemonSets, by name. */
export const METRICS: ReadonlyMap<string, Metric> = new Map([
  ...DAEMON_SET_VALUES.map((name): [string, Metric] => [
    `kube_daemonset_${name}`,
    metric('DaemonSet', ({ values }) => (typeof values[name] === 'number' ? [[{}, values[name]]] : [])),
  ]),
  // These two have no series unless an allow-list is configured, and by default none is.
  ['kube_daemonset_labels', metric('DaemonSet', () => [])],
  ['kube_daemonset_annotations', metric('DaemonSet', () => [])],
  ['kube_node_spec_taint', metric('Node', ({ taints }) => taints.map(present))],
  ['kube_node_spec_unschedulable', metric('Node', ({ unschedulable }) => [[{}, Number(unschedulable)]])],
  [
    'kube_node_status_condition',
    metric('Node', ({ conditions }) =>
      conditions.flatMap(([condition, actual]) =>
        STATUSES.map((status): Reading => [{ condition, status }, Number(status === actual)]),
      ),
    ),
  ],
  ['kube_pod_info', metric('Pod', ({ info }) => [present(info)])],
  [
    'kube_pod_status_phase',
    metric('Pod', (facts) => PHASES.map((phase) => [{ phase }, Number(phase === facts.phase)])),
  ],
  [
    'kube_pod_status_ready',
    metric('Pod', ({ ready }) =>
      ready ? STATUSES.map((condition) => [{ condition }, Number(condition === ready)]) : [],
    ),
  ],
  ['kube_pod_container_status_waiting_reason', metric('Pod', ({ waiting }) => waiting.map(present))],
]);
