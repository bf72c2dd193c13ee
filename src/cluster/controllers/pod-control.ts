import { byText } from '../../base/json';
import { StatusError, type Api } from '../api/types';
import type { Context } from '../component';
import { isPodReady, podCondition } from '../pods';
import type { core, KubeObject, Pod } from '../types';
import { controllerReference } from './ownership';
import { MANAGER, remove } from './writes';

/** A Pod as a controller sends it to the API server, which names it and fills in the rest. */
export interface NewPod {
  apiVersion: 'v1';
  kind: 'Pod';
  metadata: NonNullable<core.Pod['metadata']>;
  spec: core.PodSpec;
}

export function podFromTemplate(owner: KubeObject, template: core.PodTemplateSpec): NewPod {
  const { labels, annotations, finalizers } = template.metadata ?? {};
  const { name, namespace } = owner.metadata;
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      generateName: `${name}-`,
      namespace,
      labels,
      annotations,
      finalizers,
      ownerReferences: [controllerReference(owner)],
    },
    spec: template.spec as core.PodSpec,
  };
}

/** Whether the API server would accept the Pod now. */
export function wouldAdmit(api: Api, pod: NewPod): boolean {
  try {
    api.create(pod, { ...MANAGER, dryRun: true });
    return true;
  } catch (error) {
    if (error instanceof StatusError) return false;
    throw error;
  }
}

/** Creates a Pod with its event and journal entry. Returns the API server's error, if it refused. */
export function createPod(
  context: Context,
  owner: KubeObject,
  pod: NewPod,
  why: string,
  node?: string,
): StatusError | undefined {
  const { api, events, journal } = context;
  const { name, namespace } = owner.metadata;
  const entry = { actor: `${owner.kind} controller`, namespace, ...(node && { node }) };
  const where = node ? ` for ${node}` : '';
  try {
    const created = api.create(pod, MANAGER).object.metadata.name;
    events.record(owner, 'Normal', 'SuccessfulCreate', `Created pod: ${created}`, sourceOf(owner));
    journal.write({ ...entry, text: `created ${created}${where}: ${why}` });
    return undefined;
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    if (api.get('Namespace', undefined, namespace ?? '')?.status.phase === 'Terminating') return error;
    events.record(owner, 'Warning', 'FailedCreate', `Error creating: ${error.message}`, sourceOf(owner));
    const reason = error.message
      .replace(/^pods "[^"]*" is forbidden: /, '')
      .replace(/^(violates PodSecurity \S+): .*/s, 'it $1');
    const text = `could not create a Pod of ${name}${where}: ${reason}`;
    // The first retries come quickly, and the journal needs only one entry for them.
    if (journal.last()?.text !== text) journal.write({ ...entry, text });
    return error;
  }
}

export function deletePod(context: Context, owner: KubeObject, pod: Pod, why: string, node = pod.spec.nodeName): void {
  const { name, namespace } = pod.metadata;
  remove(context.api, pod);
  context.events.record(owner, 'Normal', 'SuccessfulDelete', `Deleted pod: ${name}`, sourceOf(owner));
  const text = `deleted ${name}${node ? ` on ${node}` : ''}: ${why}`;
  context.journal.write({ actor: `${owner.kind} controller`, text, namespace, ...(node && { node }) });
}

/**
 * Attempts batches of 1, 2, 4, … and stops after the first batch in which a request was refused. Returns that error.
 */
export function slowStart(count: number, attempt: (index: number) => StatusError | undefined): StatusError | undefined {
  let refusal: StatusError | undefined;
  for (let start = 0; start < count && !refusal; start = 2 * start + 1)
    for (let index = start; index <= 2 * start && index < count; index++) {
      const result = attempt(index);
      refusal ??= result;
    }
  return refusal;
}

export function sourceOf({ kind }: { kind: string }): { component: string } {
  return { component: `${kind.toLowerCase()}-controller` };
}

/**
 * The order in which to delete surplus Pods: unscheduled, not running, not Ready, cheap to delete, on a crowded node, young.
 */
export function inDeletionOrder(pods: Pod[]): Pod[] {
  const crowds = new Map<string | undefined, number>();
  for (const { spec } of pods) crowds.set(spec.nodeName, (crowds.get(spec.nodeName) ?? 0) + 1);
  const ranks: ((pod: Pod) => number)[] = [
    (pod) => Number(!!pod.spec.nodeName),
    (pod) => Number(pod.status.phase === 'Running'),
    (pod) => Number(isPodReady(pod)),
    (pod) => Number(pod.metadata.annotations?.['controller.kubernetes.io/pod-deletion-cost'] ?? 0),
    (pod) => -(crowds.get(pod.spec.nodeName) ?? 0),
  ];
  const since = (pod: Pod): string => podCondition(pod, 'Ready')?.lastTransitionTime ?? pod.metadata.creationTimestamp;
  return pods.toSorted(
    (a, b) => ranks.reduce((order, rank) => order || rank(a) - rank(b), 0) || byText(since(b), since(a)),
  );
}
