import { equal } from '../../base/json';
import { formatSelector } from '../../cluster/api/selectors';
import type {
  core,
  DaemonSet,
  Deployment,
  Job,
  Kinds,
  KubeObject,
  meta,
  ObjectOf,
  Pod,
  ReplicaSet,
} from '../../cluster/types';
import { controllerOf } from '../../cluster/types';
import type { Invocation } from '../command';
import { age } from '../printers/age';
import { formatLabels, orNone } from '../printers/tables/column';
import { longTime, sortedBy, type Description } from './description';
import { describeTemplate } from './pod-template';

function controlled<K extends string>(
  kind: K,
  { metadata, spec }: KubeObject & { spec: { selector: meta.LabelSelector } },
  { api }: Invocation,
): ObjectOf<K>[] {
  const selected = api.list(kind, { namespace: metadata.namespace, labelSelector: formatSelector(spec.selector) });
  return selected.filter((object) => controllerOf(object)?.uid === metadata.uid);
}

function podsStatus(pods: Pod[]): string {
  const count = (phase: string): number => pods.filter(({ status }) => status.phase === phase).length;
  return `${count('Running')} Running / ${count('Pending')} Waiting / ${count('Succeeded')} Succeeded / ${count('Failed')} Failed`;
}

function describeConditions(out: Description, { status: { conditions = [] } }: Deployment | ReplicaSet): void {
  const rows = conditions.map(({ type, status, reason }) => [`${type} `, status, reason]);
  if (rows.length > 0) out.section('Conditions').table(['Type', 'Status', 'Reason'], rows);
}

export function describeDaemonSet(out: Description, daemonSet: DaemonSet, call: Invocation): void {
  const { spec, status } = daemonSet;
  out.identity(daemonSet);
  out.fields({
    Selector: formatSelector(spec.selector),
    'Node-Selector': formatLabels(spec.template.spec?.nodeSelector),
  });
  out.labelsAndAnnotations(daemonSet);
  out.line(`Desired Number of Nodes Scheduled: ${status.desiredNumberScheduled}`);
  out.line(`Current Number of Nodes Scheduled: ${status.currentNumberScheduled}`);
  out.line(`Number of Nodes Scheduled with Up-to-date Pods: ${status.updatedNumberScheduled ?? 0}`);
  out.line(`Number of Nodes Scheduled with Available Pods: ${status.numberAvailable ?? 0}`);
  out.line(`Number of Nodes Misscheduled: ${status.numberMisscheduled}`);
  out.fields({ 'Pods Status': podsStatus(controlled('Pod', daemonSet, call)) });
  describeTemplate(out, spec.template);
}

export function describeReplicaSet(out: Description, replicaSet: ReplicaSet, call: Invocation): void {
  const { spec, status } = replicaSet;
  out.identity(replicaSet);
  out.fields({ Selector: orNone(formatSelector(spec.selector)) });
  out.labelsAndAnnotations(replicaSet);
  out.controller(replicaSet);
  out.fields({
    Replicas: `${status.replicas} current / ${spec.replicas} desired`,
    'Pods Status': podsStatus(controlled('Pod', replicaSet, call)),
  });
  describeTemplate(out, spec.template);
  describeConditions(out, replicaSet);
}

function withoutHash(template: core.PodTemplateSpec = {}): object {
  const { metadata } = template;
  return { ...template, metadata: { ...metadata, labels: { ...metadata?.labels, 'pod-template-hash': undefined } } };
}

function replicaSetsText(replicaSets: ReplicaSet[]): string {
  const texts = replicaSets.map(
    ({ metadata, spec, status }) => `${metadata.name} (${status.replicas}/${spec.replicas} replicas created)`,
  );
  return orNone(texts.join(', '));
}

export function describeDeployment(out: Description, deployment: Deployment, call: Invocation): void {
  const { metadata, spec, status } = deployment;
  const { updatedReplicas = 0, replicas = 0, availableReplicas = 0, unavailableReplicas = 0 } = status;
  const rolling = spec.strategy?.rollingUpdate;
  out.identity(deployment);
  out.fields({ CreationTimestamp: longTime(metadata.creationTimestamp) });
  out.labelsAndAnnotations(deployment);
  out.optional({
    Selector: formatSelector(spec.selector),
    Replicas: `${spec.replicas} desired | ${updatedReplicas} updated | ${replicas} total | ${availableReplicas} available | ${unavailableReplicas} unavailable`,
    StrategyType: spec.strategy?.type,
    MinReadySeconds: spec.minReadySeconds ?? 0,
    RollingUpdateStrategy: rolling && `${rolling.maxUnavailable} max unavailable, ${rolling.maxSurge} max surge`,
  });
  describeTemplate(out, spec.template);
  describeConditions(out, deployment);

  const replicaSets = sortedBy(controlled('ReplicaSet', deployment, call), (set) => set.metadata.creationTimestamp);
  const current = replicaSets.find((set) => equal(withoutHash(set.spec.template), withoutHash(spec.template)));
  if (replicaSets.length > 0)
    out.fields({
      OldReplicaSets: replicaSetsText(replicaSets.filter((set) => set !== current)),
      NewReplicaSet: replicaSetsText(current ? [current] : []),
    });
}

export function describeJob(out: Description, job: Job): void {
  const { spec, status } = job;
  const { startTime, completionTime, active = 0, ready, succeeded = 0, failed = 0, completedIndexes } = status;
  out.identity(job);
  out.fields({ Selector: formatSelector(spec.selector) });
  out.labelsAndAnnotations(job);
  out.controller(job);
  out.optional({
    Parallelism: spec.parallelism,
    Completions: spec.completions ?? '<unset>',
    'Completion Mode': spec.completionMode,
    Suspend: spec.suspend,
    'Backoff Limit': spec.backoffLimit,
    'TTL Seconds After Finished': spec.ttlSecondsAfterFinished,
    'Start Time': startTime && longTime(startTime),
    'Completed At': completionTime && longTime(completionTime),
    Duration: startTime && completionTime && age(startTime, Date.parse(completionTime)),
    'Active Deadline Seconds': spec.activeDeadlineSeconds === undefined ? '' : `${spec.activeDeadlineSeconds}s`,
    'Pods Statuses': `${active} Active${ready === undefined ? '' : ` (${ready} Ready)`} / ${succeeded} Succeeded / ${failed} Failed`,
    // A long list is cut at the first comma after 50 characters.
    'Completed Indexes':
      spec.completionMode === 'Indexed' ? orNone(completedIndexes?.replace(/^(.{50}[^,]*,).*/, '$1...')) : '',
  });
  describeTemplate(out, spec.template);
}

export function describeDisruptionBudget(out: Description, budget: Kinds['PodDisruptionBudget']): void {
  const { spec, status } = budget;
  out.identity(budget);
  out.optional({
    'Min available': spec.minAvailable,
    'Max unavailable': spec.maxUnavailable,
    Selector: spec.selector ? orNone(formatSelector(spec.selector)) : '<unset>',
  });
  out.section('Status').indented().fields({
    'Allowed disruptions': status.disruptionsAllowed,
    Current: status.currentHealthy,
    Desired: status.desiredHealthy,
    Total: status.expectedPods,
  });
}
