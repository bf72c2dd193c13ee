import { isPodActive, isPodTerminal } from '../../pods';
import type { Job, Pod } from '../../types';
import { inDeletionOrder, podFromTemplate, type NewPod } from '../pod-control';
import { indexOf, IndexSet, withIndex } from './indexes';
import { TRACKING_FINALIZER } from './tracking';

/**
 * The most creations, or the most deletions, of one sync. Syncs are a batch period apart, so this stands in for the rate
 * limit of the real controller's client.
 */
const BURST = 30;

/** What a sync is going to do to a Job's Pods, and why. It either deletes or creates, never both. */
interface Plan {
  delete: Pod[];
  create: NewPod[];
  why: string;
}

function jobPodFor(job: Job): NewPod {
  const pod = podFromTemplate(job, job.spec.template);
  const finalizers = [...new Set([...(pod.metadata.finalizers ?? []), TRACKING_FINALIZER])];
  return { ...pod, metadata: { ...pod.metadata, finalizers } };
}

/** Without `completions`, the first success means that the work is done, so no more Pods are started. */
function wantedActive({ spec }: Job, active: number, succeeded: number): number {
  const { completions, parallelism = 1, suspend } = spec;
  if (suspend) return 0;
  if (completions === undefined) return succeeded > 0 ? active : parallelism;
  return Math.max(0, Math.min(parallelism, completions - succeeded));
}

/** Pods of an Indexed Job that have no valid index, or whose index a better Pod is working on. */
function redundantPods(job: Job, active: Pod[]): Pod[] {
  const best = new Map(inDeletionOrder(active).map((pod) => [indexOf(job, pod), pod]));
  best.delete(undefined);
  return active.filter((pod) => best.get(indexOf(job, pod)) !== pod);
}

export function planPods(job: Job, pods: Pod[], succeeded: number, completed: IndexSet | undefined): Plan {
  const { metadata, spec } = job;
  const active = pods.filter(isPodActive);
  const wanted = wantedActive(job, active.length, succeeded);
  const why = spec.suspend
    ? `${metadata.name} is suspended`
    : `${metadata.name} has ${active.length} active and wants ${wanted}`;

  const redundant = completed ? redundantPods(job, active) : [];
  const others = inDeletionOrder(active.filter((pod) => !redundant.includes(pod)));
  const surplus = [...redundant, ...others.slice(0, Math.max(0, others.length - wanted))];
  if (surplus.length > 0) return { delete: surplus.slice(0, BURST), create: [], why };

  // Under the policy Failed, a Pod that is being deleted is not replaced until it has stopped.
  const occupied = spec.podReplacementPolicy === 'Failed' ? pods.filter((pod) => !isPodTerminal(pod)) : active;
  const count = Math.max(0, Math.min(wanted - occupied.length, BURST));
  const pod = jobPodFor(job);
  if (!completed) return { delete: [], create: Array.from({ length: count }, () => pod), why };
  const indexes = completed.with(occupied.map((each) => indexOf(job, each))).firstMissing(count);
  return { delete: [], create: indexes.map((index) => withIndex(pod, metadata.name, index)), why };
}
