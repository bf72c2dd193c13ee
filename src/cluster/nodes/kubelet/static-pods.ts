import { isObject, type Json } from '../../../base/json';
import { YamlError, YamlLimitError } from '../../../base/yaml/cursor';
import { yamlToJson } from '../../../base/yaml/values';
import { baseName, isWithin, resolvePath } from '../../../sh/files';
import { StatusError } from '../../api/types';
import { TIMING } from '../../timing';
import { keyOf, type Pod } from '../../types';
import { digestOf } from '../images/reference';
import { settingsOf } from '../machine/kubelet-config';
import { findMachine } from '../machine/state';
import { writeSystemLog } from '../machine/system-log';
import { MIRROR_ANNOTATION, type PodDefinition } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { admit } from './pod-worker';

export const staticPodUid = (node: string, manifest: string): string => digestOf(node + manifest, 32);

class ManifestError extends Error {
  /** `logged` is the kubelet's own way of saying it. */
  constructor(
    message: string,
    readonly logged = message,
  ) {
    super(message);
  }
}

/** The kubelet watches its manifest directory. */
export function noticeFileChange(
  { timers, world }: Pick<Kubelet, 'timers' | 'world'>,
  node: string,
  path: string,
): void {
  const { staticPodPath } = settingsOf(findMachine(world, node) ?? {});
  if (staticPodPath && isWithin(path, staticPodPath)) timers.enqueue('kubelet-manifests', node, TIMING.manifestScan);
}

/** Makes a node's static Pods match the files in its manifest directory. */
export function scanManifests(kubelet: Kubelet, node: string): void {
  const { runs, timers, world } = kubelet;
  const machine = findMachine(world, node);
  if (!machine?.running) return;
  const fs = kubelet.filesOf(node);
  const { staticPodPath } = settingsOf(machine);
  const type = staticPodPath && fs.stat(staticPodPath)?.type;
  if (type === undefined) writeSystemLog(world, node, 'no-manifests', staticPodPath);
  const paths =
    type === 'directory'
      ? fs.list(staticPodPath).map((name) => resolvePath(staticPodPath, name))
      : type
        ? [staticPodPath]
        : [];
  const files = paths.flatMap((path) => {
    const entry = fs.stat(path);
    const wanted = entry?.type === 'file' && !baseName(path).startsWith('.');
    return wanted ? [{ path, text: entry.text, uid: staticPodUid(node, entry.text) }] : [];
  });

  for (const run of runs.on(node))
    if (run.manifest === 'present' && !files.some(({ uid }) => uid === run.uid)) {
      runs.update(run, { manifest: 'removed' });
      timers.enqueue('kubelet-sync', run.uid, 0);
    }
  for (const { path, text, uid } of files) {
    if (runs.get(uid)) continue;
    try {
      const pod = staticPod(kubelet, node, text, uid);
      if (runs.on(node).some((run) => keyOf(run.pod) === keyOf(pod))) continue;
      if ('uid' in admit(kubelet, pod, node, true)) timers.enqueue('kubelet-sync', uid, 0);
    } catch (error) {
      if (!(error instanceof ManifestError || error instanceof StatusError)) throw error;
      const [why] = error.message.split('\n');
      kubelet.journal.write({ actor: 'Kubelet', text: `ignores ${path} on ${node}: ${why}`, node });
      writeSystemLog(world, node, 'manifest', path, error instanceof ManifestError ? error.logged : error.message);
    }
  }
}

/** The kubelet uses the same YAML library as kubectl, but reads only a file's first document. */
function parseManifest(text: string): Json {
  try {
    return yamlToJson(text.replace(/^\ufeff/, '').replaceAll('\r\n', '\n'));
  } catch (error) {
    if (error instanceof YamlLimitError) throw new ManifestError(`it ${error.message}, which is this lab's limit`);
    throw error instanceof YamlError ? new ManifestError(error.message) : error;
  }
}

function whyNotPod(manifest: Json): string {
  if (!isObject(manifest) || !manifest.kind) return `Object 'Kind' is missing in '${JSON.stringify(manifest)}'`;
  const { apiVersion = '', kind, metadata } = manifest;
  if (kind === 'Pod')
    return `invalid pod: ${isObject(metadata) ? '[spec.containers: Required value]' : 'name is needed for the pod'}`;
  return `no kind ${JSON.stringify(kind)} is registered for version ${JSON.stringify(apiVersion)} in scheme "pkg/api/legacyscheme/scheme.go:30"`;
}

function staticPod({ api, world }: Kubelet, node: string, text: string, uid: string): PodDefinition {
  const manifest = parseManifest(text);
  if (!isObject(manifest) || manifest.kind !== 'Pod' || !isObject(manifest.metadata) || !isObject(manifest.spec))
    throw new ManifestError('it is not a Pod', whyNotPod(manifest));
  const { name, namespace, labels, annotations } = manifest.metadata;
  if (typeof name !== 'string')
    throw new ManifestError('the Pod has no name', 'invalid pod: name is needed for the pod');
  const tolerations = [manifest.spec.tolerations ?? [], { effect: 'NoExecute', operator: 'Exists' }].flat();
  // A dry run checks the Pod and fills in its defaults. It uses kube-system, where no policy forbids anything.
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
