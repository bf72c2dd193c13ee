import type { ApiReader } from '../api/types';
import { isDeleting } from '../pods';
import type { core, KubeObject, Node, Pod } from '../types';
import type { Rejection } from './filter';
import { filterFor } from './fit';
import { reachesFar, viewFor, type Candidate } from './view';

export const DEFAULT_SCHEDULER = 'default-scheduler';

/**
 * Why the scheduler would not put `pod` on a node, by the filters that it acts on. The Pod need not exist, and
 * those in `gone`, such as the one that it replaces, count as removed.
 */
export function whyNotFit(
  api: ApiReader,
  pod: Candidate,
  node: Node,
  gone: readonly Pod[] = [],
): Rejection | undefined {
  // A Pod that names its node never meets the scheduler.
  if (pod.spec.nodeName) return undefined;
  const view = viewFor(api, pod, api.list('Pod').filter(reachesFar), gone);
  return whyNotQueued(pod) ?? checkVolumes(api, pod) ?? filterFor(view, pod)(node);
}

/** What keeps the scheduler from even looking at a Pod. */
export function whyNotQueued({ spec }: Candidate): Rejection | undefined {
  const { schedulerName = DEFAULT_SCHEDULER, schedulingGates = [] } = spec;
  const common = { plugin: 'SchedulingGates' as const, reasons: [], resolvable: false };
  if (schedulerName !== DEFAULT_SCHEDULER)
    return { ...common, text: `no scheduler named ${schedulerName} runs`, path: ['schedulerName'] };
  const [gate] = schedulingGates;
  return gate && { ...common, text: `the scheduling gate ${gate.name} holds it back`, path: ['schedulingGates', 0] };
}

/** A claim that is missing or unbound rules out every node at once. */
export function checkVolumes(api: ApiReader, { metadata, spec }: Candidate): Rejection | undefined {
  for (const [index, { persistentVolumeClaim }] of (spec.volumes ?? []).entries()) {
    if (!persistentVolumeClaim) continue;
    const name = persistentVolumeClaim.claimName;
    const claim: (KubeObject & Pick<core.PersistentVolumeClaim, 'spec'>) | undefined = api.get(
      'PersistentVolumeClaim',
      metadata.namespace,
      name,
    );
    const reject = (reason: string, text: string): Rejection => ({
      plugin: 'VolumeBinding',
      reasons: [reason],
      text: `the PersistentVolumeClaim ${name} ${text}`,
      path: ['volumes', index],
      resolvable: false,
    });
    if (!claim) return reject(`persistentvolumeclaim "${name}" not found`, 'does not exist');
    if (isDeleting(claim)) return reject(`persistentvolumeclaim "${name}" is being deleted`, 'is being deleted');
    if (!claim.spec?.volumeName)
      return reject(
        'pod has unbound immediate PersistentVolumeClaims',
        'is unbound, and this lab provisions no volumes',
      );
  }
  return undefined;
}

/** The only nodes worth trying, where every affinity term names them, as a daemon Pod's does. */
export function namedNodes({ spec }: Candidate): string[] | undefined {
  const terms = spec.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? [];
  const lists = terms.map(({ matchFields = [] }) =>
    matchFields
      .filter(({ key, operator }) => key === 'metadata.name' && operator === 'In')
      .map(({ values = [] }) => values),
  );
  if (lists.length === 0 || lists.some((term) => term.length === 0)) return undefined;
  return [
    ...new Set(
      lists.flatMap((term) => term.reduce((common, values) => common.filter((name) => values.includes(name)))),
    ),
  ];
}
