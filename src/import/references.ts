// What a dump's Pods refer to and the dump lacks.

import { put } from '../base/json';
import { builtInObjects } from '../cluster/bootstrap/built-in';
import type { KubeObject } from '../cluster/types';
import { podReferences } from '../kubectl/manifests/prerequisites';
import type { Dump } from './dump';
import { ROOT_CA } from './objects';
import type { SpecInUse } from './specs';

interface Needed {
  kind: string;
  name: string | undefined;
  /** Of a ConfigMap or a Secret. */
  keys?: string[];
  body?: object;
}

function* neededBy({ spec }: SpecInUse): Generator<Needed> {
  const { priorityClassName, priority = 0, preemptionPolicy, runtimeClassName, overhead } = spec;
  for (const { kind, name, keys, optional } of podReferences(spec))
    if (!optional && name !== ROOT_CA) yield { kind, name, keys };
  for (const { name } of spec.imagePullSecrets ?? []) yield { kind: 'Secret', name };
  yield { kind: 'PriorityClass', name: priorityClassName, body: { value: priority, preemptionPolicy } };
  const runtime = { handler: 'unknown', overhead: overhead && { podFixed: overhead } };
  yield { kind: 'RuntimeClass', name: runtimeClassName, body: runtime };
  for (const { persistentVolumeClaim: claim } of spec.volumes ?? []) {
    const body = { spec: { volumeName: claim?.claimName }, status: { phase: 'Bound' } };
    yield { kind: 'PersistentVolumeClaim', name: claim?.claimName, body };
  }
}

/** Every API server makes these for itself. */
export const BUILT_IN = builtInObjects() as KubeObject[];

const isBuiltIn = (kind: string, name: string): boolean =>
  BUILT_IN.some((each) => each.kind === kind && each.metadata.name === name);

const CLUSTER_WIDE = ['PriorityClass', 'RuntimeClass'];

/**
 * What a Pod that has started refers to must have existed. For any other, the lack may be the very fault, so it is
 * made good only if the Pod is not stuck and the dump has no objects of that kind at all.
 */
export function supplyReferences(dump: Dump, specs: SpecInUse[]): void {
  const supplied = new Set<KubeObject>();
  for (const inUse of specs) {
    const { state, namespace, pod } = inUse;
    if (state === 'ended') continue;
    for (const { kind, name, keys = [], body } of neededBy(inUse)) {
      // Admission has looked these up for every Pod that exists.
      const wasAdmitted = pod !== undefined && (kind === 'ServiceAccount' || CLUSTER_WIDE.includes(kind));
      const isLikely = state !== 'stuck' && dump.counts.get(kind) === 0;
      if (!name || isBuiltIn(kind, name) || !(state === 'works' || wasAdmitted || isLikely)) continue;
      let object: (KubeObject & { data?: Record<string, string> }) | undefined = dump.get(kind, namespace, name);
      const metadata = { name, ...(!CLUSTER_WIDE.includes(kind) && { namespace }) };
      if (!object) supplied.add((object = dump.supply(kind, { metadata, ...body })));
      if (supplied.has(object)) for (const key of keys) put((object.data ??= {}), key, '');
    }
  }
  for (const { namespace: name } of dump.all().map(({ metadata }) => metadata))
    if (name && !dump.get('Namespace', undefined, name) && !isBuiltIn('Namespace', name))
      dump.supply('Namespace', {
        metadata: { name },
        spec: { finalizers: ['kubernetes'] },
        status: { phase: 'Active' },
      });
}
