import { matchesSelector } from '../../api/selectors';
import type { ApiReader } from '../../api/types';
import { isDeleting, isPodReady } from '../../pods';
import type { core, Kinds } from '../../types';

/** The ready Pods behind a Service. */
export function backendsOf(api: ApiReader, { metadata, spec }: Kinds['Service']): Kinds['Pod'][] {
  return api
    .list('Pod', { namespace: metadata.namespace })
    .filter((pod) => spec.selector && matchesSelector({ matchLabels: spec.selector }, pod.metadata.labels))
    .filter((pod) => isPodReady(pod) && !isDeleting(pod));
}

export function portNumber(containers: core.Container[], port: number | string): number | undefined {
  if (typeof port === 'number') return port;
  return containers.flatMap(({ ports = [] }) => ports).find(({ name }) => name === port)?.containerPort;
}
