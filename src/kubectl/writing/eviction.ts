import { StatusError } from '../../cluster/api/types';
import { quote } from '../../cluster/go-format';
import { isMirrorPod, isPodTerminal } from '../../cluster/pods';
import { controllerOf, keyOf, type Node, type Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { formatDuration } from '../flags/duration';
import { deadlineAfter } from '../watch';
import type { Writer } from './writer';

const POLL_INTERVAL = 1000;
const RETRY_INTERVAL = 5000;

interface Verdict {
  evict?: true;
  warning?: string;
  refusal?: string;
}

/** The Pods that a drain would remove, and what it has to say about them and the others. */
export function podsToDrain(call: Invocation, node: Node): { pods: Pod[]; warnings: string[]; refusals: string[] } {
  const options = {
    labelSelector: call.flags.string('pod-selector'),
    fieldSelector: `spec.nodeName=${node.metadata.name}`,
  };
  const unlisted = call.server.refusal({ verb: 'list', kind: 'Pod' });
  if (unlisted) return { pods: [], warnings: [], refusals: [unlisted.message] };
  const judged = call.api.list('Pod', options).map((pod) => ({ pod, ...judge(call, pod) }));
  const grouped = (side: 'warning' | 'refusal'): string[] =>
    [...new Set(judged.flatMap((entry) => entry[side] ?? []))].map((reason) => {
      const names = judged.filter((entry) => entry[side] === reason).map(({ pod }) => keyOf(pod));
      return `${reason}: ${names.join(', ')}`;
    });
  return {
    pods: judged.filter(({ evict }) => evict).map(({ pod }) => pod),
    warnings: grouped('warning'),
    refusals: grouped('refusal').map((reason) => `cannot delete ${reason}`),
  };
}

function judge(call: Invocation, pod: Pod): Verdict {
  const { api, flags } = call;
  if (isOverdue(call, pod) || isMirrorPod(pod)) return {};
  if (isPodTerminal(pod)) return { evict: true };
  const owner = controllerOf(pod);
  if (owner?.kind === 'DaemonSet') {
    const refusal = call.server.refusal({
      verb: 'get',
      kind: 'DaemonSet',
      namespace: pod.metadata.namespace,
      name: owner.name,
    });
    if (refusal) return { refusal: refusal.message };
    if (api.get('DaemonSet', pod.metadata.namespace, owner.name))
      return flags.bool('ignore-daemonsets')
        ? { warning: 'ignoring DaemonSet-managed Pods' }
        : { refusal: 'DaemonSet-managed Pods (use --ignore-daemonsets to ignore)' };
    if (!flags.bool('force')) return { refusal: `daemonsets.apps ${quote(owner.name)} not found` };
  }
  if (pod.spec.volumes?.some((volume) => volume.emptyDir) && !flags.bool('delete-emptydir-data'))
    return { refusal: 'Pods with local storage (use --delete-emptydir-data to override)' };
  if (owner) return { evict: true };
  return flags.bool('force')
    ? { evict: true, warning: 'deleting Pods that declare no controller' }
    : { refusal: 'cannot delete Pods that declare no controller (use --force to override)' };
}

/** Whether it has been terminating for longer than `--skip-wait-for-delete-timeout`. */
function isOverdue({ flags, proc }: Invocation, { metadata }: Pod): boolean {
  const limit = flags.int('skip-wait-for-delete-timeout');
  return limit > 0 && Math.floor((proc.now() - Date.parse(metadata.deletionTimestamp ?? '')) / 1000) > limit;
}

interface Eviction {
  pod: Pod;
  accepted: boolean;
  dueAt: number;
}

/** Evicts all the Pods concurrently, waits until each is gone, and returns the failures. */
export async function evictPods(writer: Writer, pods: Pod[]): Promise<string[]> {
  const { call } = writer;
  const deadline = deadlineAfter(call, call.flags.duration('timeout'));
  call.proc.declareDeadline(deadline);
  const problems: string[] = [];
  let open: Eviction[] = pods.map((pod) => ({ pod, accepted: false, dueAt: call.proc.now() }));
  while (open.length > 0) {
    await call.proc.sleep(Math.min(...open.map(({ dueAt }) => dueAt)) - call.proc.now());
    open = open.flatMap((eviction) => {
      if (eviction.dueAt > call.proc.now()) return eviction;
      const next = eviction.accepted ? checkGone(writer, eviction, deadline) : request(writer, eviction, deadline);
      if (typeof next !== 'string') return next ?? [];
      problems.push(next);
      return [];
    });
  }
  return problems;
}

/** A step of an eviction returns the next step, an error message, or undefined once the Pod is gone or skipped. */
type Outcome = Eviction | string | undefined;

function request({ call, options, dryRunSuffix }: Writer, { pod }: Eviction, deadline: number): Outcome {
  const { api, flags, proc } = call;
  const { namespace = '', name } = pod.metadata;
  const grace = flags.int('grace-period');
  const deletion = { dryRun: options.dryRun, gracePeriodSeconds: grace < 0 ? undefined : grace };
  const failed = `error when evicting pods/${quote(name)} -n ${quote(namespace)}`;
  if (!flags.bool('disable-eviction')) proc.stdout.write(`evicting pod ${keyOf(pod)}${dryRunSuffix}\n`);
  if (proc.now() >= deadline) return `${failed}: global timeout reached: ${formatDuration(flags.duration('timeout'))}`;
  try {
    if (flags.bool('disable-eviction')) api.delete('Pod', namespace, name, deletion);
    else api.evict(namespace, name, deletion);
    return options.dryRun ? undefined : { pod, accepted: true, dueAt: proc.now() };
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    if (error.code !== 429) return error.code === 404 ? undefined : `${failed}: ${error.message}`;
    proc.stderr.write(`${failed} (will retry after 5s): ${error.message}\n`);
    return { pod, accepted: false, dueAt: proc.now() + RETRY_INTERVAL };
  }
}

function checkGone(writer: Writer, eviction: Eviction, deadline: number): Outcome {
  const { api, flags, proc } = writer.call;
  const { namespace = '', name, uid } = eviction.pod.metadata;
  const current = api.byUid(uid) as Pod | undefined;
  if (!current) writer.print(eviction.pod, flags.bool('disable-eviction') ? 'deleted' : 'evicted');
  else if (isOverdue(writer.call, current))
    proc.stdout.write(
      `pod ${quote(name)} has DeletionTimestamp older than ${flags.int('skip-wait-for-delete-timeout')} seconds, skipping\n`,
    );
  else if (proc.now() < deadline) return { ...eviction, dueAt: Math.min(proc.now() + POLL_INTERVAL, deadline) };
  else if (flags.bool('disable-eviction')) return 'context deadline exceeded';
  else
    return `error when waiting for pod ${quote(name)} in namespace ${quote(namespace)} to terminate: context deadline exceeded`;
  return undefined;
}
