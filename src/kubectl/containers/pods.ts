import { descriptorOf } from '../../cluster/api/kinds';
import { withEphemeralContainers } from '../../cluster/api/pod-resources';
import { formatSelector } from '../../cluster/api/selectors';
import { quote } from '../../cluster/go-format';
import { isDeleting, isPodReady, podCondition } from '../../cluster/pods';
import { isKind, kindOf, type core, type KubeObject, type meta, type Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { KubectlError } from '../errors';
import { deadlineAfter, TIMED_OUT, watchUntil } from '../watch';
import { goStruct } from '../writing/objects';

/** A name without a type means a Pod. */
export function asPodReference(word: string): string {
  return word.includes('/') ? word : `pods/${word}`;
}

/** The Pods that an object selects, in the order in which kubectl prefers them. Waits for one if there are none yet. */
export async function podsFor(call: Invocation, object: KubeObject, refusal: string): Promise<[Pod, ...Pod[]]> {
  if (isKind(object, 'Pod')) return [object];
  const options = { namespace: object.metadata.namespace, labelSelector: formatSelector(selectorOf(object, refusal)) };
  const deadline = deadlineAfter(call, call.flags.duration('pod-running-timeout'));
  for (;;) {
    const [best, ...others] = call.api.list('Pod', options).sort(byReadiness);
    if (best) return [best, ...others];
    if (
      !(await watchUntil(
        call,
        ({ kind }) => kind === 'Pod',
        deadline,
        () => true,
      ))
    )
      throw new KubectlError(TIMED_OUT);
  }
}

function selectorOf(object: KubeObject, refusal: string): meta.LabelSelector {
  const selector = descriptorOf(kindOf(object)).podSelector?.(object);
  if (selector) return selector;
  if (isKind(object, 'Service') && object.spec.selector) return { matchLabels: object.spec.selector };
  const why = isKind(object, 'Service')
    ? `invalid service '${object.metadata.name}': Service is defined without a selector`
    : `selector for ${goStruct(object)} not implemented`;
  throw new KubectlError(`${refusal} ${goStruct(object)}: ${why}`);
}

/** Scheduled before unscheduled, running before pending, ready before not, and then the longest ready, the most restarted, the oldest. */
function byReadiness(a: Pod, b: Pod): number {
  const [first, second] = [rank(a), rank(b)];
  return first.map((value, index) => value - second[index]!).find(Boolean) ?? 0;
}

function rank(pod: Pod): number[] {
  return [
    Number(!pod.spec.nodeName),
    ['Unknown', 'Pending'].indexOf(pod.status.phase ?? ''),
    isPodReady(pod) ? Date.parse(podCondition(pod, 'Ready')?.lastTransitionTime ?? '') : Number.MAX_SAFE_INTEGER,
    -Math.max(0, ...(pod.status.containerStatuses ?? []).map(({ restartCount }) => restartCount)),
    Date.parse(pod.metadata.creationTimestamp),
  ];
}

/** `exec` also prefers a running Pod to a finished one, and one that is staying to one that is going. */
export function bestToEnter(pods: [Pod, ...Pod[]]): Pod {
  const running = pods.filter(({ status }) => status.phase === 'Running');
  return running.find((pod) => isPodReady(pod) && !isDeleting(pod)) ?? running[0] ?? pods[0];
}

export function findContainer({ spec }: Pod, name: string | undefined): core.Container | undefined {
  return withEphemeralContainers(spec).find((container) => container.name === name);
}

export function statusOfContainer({ status }: Pod, name: string): core.ContainerStatus | undefined {
  const { initContainerStatuses = [], containerStatuses = [], ephemeralContainerStatuses = [] } = status;
  return [...initContainerStatuses, ...containerStatuses, ...ephemeralContainerStatuses].find(
    (each) => each.name === name,
  );
}

export const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';

/** The container to use when none is named. kubectl says which, if there was a choice. */
export function defaultContainer({ proc }: Invocation, pod: Pod, quiet: boolean, output = proc.stderr): string {
  const annotated = findContainer(pod, pod.metadata.annotations?.[DEFAULT_CONTAINER]);
  if (annotated) return annotated.name;
  const names = [
    ...pod.spec.containers.map(({ name }) => name),
    ...(pod.spec.ephemeralContainers ?? []).map(({ name }) => `${name} (ephem)`),
    ...(pod.spec.initContainers ?? []).map(({ name }) => `${name} (init)`),
  ];
  const [first = ''] = names;
  if (names.length > 1 && !quiet) output.write(`Defaulted container ${quote(first)} out of: ${names.join(', ')}\n`);
  return first;
}

/** Whether `-t` gets its terminal. */
export function allocateTerminal({ flags, proc }: Invocation, wanted = flags.bool('tty')): boolean {
  if (!flags.bool('stdin') || !wanted) return false;
  if (!proc.stdin.isTerminal && !flags.bool('quiet'))
    proc.stderr.write('Unable to use a TTY - input is not a terminal or the right kind of file\n');
  return proc.stdin.isTerminal;
}
