import { parse, YAMLError } from 'yaml';
import { isObject } from '../../../base/json';
import { StatusError } from '../../api/types';
import { hostOf } from '../machine/state';
import { MANIFESTS, nodeMachine } from '../machine/machines';
import { keyOf, type Pod } from '../../types';
import type { Kubelet } from './context';
import { digestOf } from '../images/reference';
import { admit } from './pod-worker';
import { MIRROR_ANNOTATION, type PodDefinition } from '../runtime/pod-runs';

class ManifestError extends Error {}

/** Makes a node's static Pods match the files in its manifest directory. */
export function scanManifests(kubelet: Kubelet, node: string): void {
  const { runs, timers, world } = kubelet;
  if (!hostOf(world, node)?.running) return;
  const { fs } = nodeMachine(kubelet, node);
  const names = fs.stat(MANIFESTS)?.type === 'directory' ? fs.list(MANIFESTS) : [];
  const files = names.flatMap((name) => {
    const entry = fs.stat(`${MANIFESTS}/${name}`);
    const wanted = entry?.type === 'file' && !name.startsWith('.');
    return wanted ? [{ name, text: entry.text, uid: digestOf(node + entry.text, 32) }] : [];
  });

  for (const run of runs.on(node))
    if (run.manifest === 'present' && !files.some(({ uid }) => uid === run.uid)) {
      runs.update(run, { manifest: 'removed' });
      timers.enqueue('kubelet-sync', run.uid, 0);
    }
  for (const { name, text, uid } of files) {
    if (runs.get(uid)) continue;
    try {
      const pod = staticPod(kubelet, node, text, uid);
      if (runs.on(node).some((run) => keyOf(run.pod) === keyOf(pod))) continue;
      if ('uid' in admit(kubelet, pod, node, true)) timers.enqueue('kubelet-sync', uid, 0);
    } catch (error) {
      // The parser throws a ReferenceError for an alias that is undefined or expands too far.
      if (![ManifestError, StatusError, YAMLError, ReferenceError].some((type) => error instanceof type)) throw error;
      const why = (error as Error).message.split('\n')[0];
      kubelet.journal.write({ actor: 'Kubelet', text: `ignores ${MANIFESTS}/${name} on ${node}: ${why}`, node });
    }
  }
}

function staticPod({ api, world }: Kubelet, node: string, text: string, uid: string): PodDefinition {
  const manifest: unknown = parse(text, { logLevel: 'error' });
  if (!isObject(manifest) || manifest.kind !== 'Pod' || !isObject(manifest.metadata) || !isObject(manifest.spec))
    throw new ManifestError('it is not a Pod');
  const { name, namespace, labels, annotations } = manifest.metadata;
  if (typeof name !== 'string') throw new ManifestError('the Pod has no name');
  const tolerations = [manifest.spec.tolerations ?? [], { effect: 'NoExecute', operator: 'Exists' }].flat();
  // A dry run where nothing is forbidden checks the Pod and fills in its defaults.
  const trial = {
    apiVersion: manifest.apiVersion,
    kind: 'Pod',
    metadata: {
      name: uid,
      namespace: 'kube-system',
      labels,
      annotations: { ...(isObject(annotations) && annotations), [MIRROR_ANNOTATION]: uid },
    },
    spec: { ...manifest.spec, nodeName: node, tolerations },
  };
  const { object } = api.create<Pod>(trial, { manager: 'kubelet', dryRun: true, fieldValidation: 'Ignore' });
  const metadata = {
    name: `${name}-${node}`,
    namespace: typeof namespace === 'string' && namespace ? namespace : 'default',
    uid,
    resourceVersion: '',
    creationTimestamp: object.metadata.creationTimestamp,
    labels: object.metadata.labels ?? {},
    annotations: {
      ...object.metadata.annotations,
      'kubernetes.io/config.hash': uid,
      'kubernetes.io/config.seen': new Date(world.now).toISOString().replace('Z', '000000Z'),
      'kubernetes.io/config.source': 'file',
    },
  };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: object.spec };
}
