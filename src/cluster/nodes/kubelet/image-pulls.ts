import { stringsSchema } from '../../../base/schemas';
import type { Context } from '../../component';
import { defineTable } from '../../table-definition';
import { KUBERNETES_VERSION } from '../machine/state';
import { TIMING } from '../../timing';
import type { core } from '../../types';
import { knownHost, podEvent, type Kubelet } from './context';
import { containerIn, type BackOff, type PodRun } from '../runtime/pod-runs';
import { imageOf } from '../images/catalog';
import { imageNameError, parseImage, type ImageReference } from '../images/reference';

/** By node. */
export const PULLED_IMAGES = defineTable({ name: 'pulled-images', row: stringsSchema });

export type ImageOutcome = 'present' | 'pulling' | { reason: string; message: string };

const FIRST_BACK_OFF_MS = 10_000;
const LONGEST_BACK_OFF_MS = 300_000;

const PUBLIC_REGISTRY =
  /^(docker\.io|registry\.k8s\.io|(\w+\.)?gcr\.io|quay\.io|ghcr\.io|nvcr\.io|mcr\.microsoft\.com|public\.ecr\.aws|cr\.fluentbit\.io|docker\.elastic\.co|registry\.gitlab\.com)$/;

/** What kind's node image already holds. */
const PRELOADED = [
  'registry.k8s.io/etcd:3.6.5-0',
  'registry.k8s.io/coredns/coredns:v1.12.1',
  'docker.io/kindest/kindnetd:v20250512-df8de77b',
  'docker.io/kindest/local-path-provisioner:v20250214-acbabc1a',
  ...['apiserver', 'controller-manager', 'scheduler', 'proxy'].map(
    (component) => `registry.k8s.io/kube-${component}:${KUBERNETES_VERSION}`,
  ),
];

export function imagesOn({ world }: Context, node: string): string[] {
  return [...PRELOADED, ...(world.table(PULLED_IMAGES).get(node) ?? [])];
}

/** Doubles up to five minutes, and starts over after ten minutes without a failure. */
export function nextBackOff(last: BackOff | undefined, image: string, now: number, failedAt = now): BackOff {
  const continues = last?.image === image && failedAt - last.updatedAt <= 2 * LONGEST_BACK_OFF_MS;
  const delay = continues ? Math.min(last.delay * 2, LONGEST_BACK_OFF_MS) : FIRST_BACK_OFF_MS;
  return { image, delay, updatedAt: now };
}

/** No registry here asks for credentials, so a missing Secret costs only this warning. */
export function checkPullSecrets(kubelet: Kubelet, run: PodRun): void {
  const { metadata, spec } = run.pod;
  const names = (spec.imagePullSecrets ?? []).map(({ name = '' }) => name);
  const missing = names.filter((name) => name && !kubelet.api.get('Secret', metadata.namespace, name));
  const message = `Unable to retrieve some image pull secrets (${missing.join(', ')}); attempting to pull the image may not succeed.`;
  if (missing.length > 0) podEvent(kubelet, run, 'Warning', 'FailedToRetrieveImagePullSecret', message);
}

export function ensureImage(kubelet: Kubelet, run: PodRun, spec: core.Container): ImageOutcome {
  const { runs, timers, world } = kubelet;
  const { name, image = '', imagePullPolicy } = spec;
  const { pullEndsAt, pullBackOff } = containerIn(run, name);
  const refuse = (type: 'Normal' | 'Warning', event: string, reason: string, message: string): ImageOutcome => {
    podEvent(kubelet, run, type, event, message, name);
    return { reason, message };
  };

  if (pullEndsAt !== undefined && pullEndsAt > world.now) {
    timers.enqueue('kubelet-act', run.uid, pullEndsAt - world.now);
    return 'pulling';
  }
  if (pullEndsAt !== undefined) runs.updateContainer(run, name, { pullEndsAt: undefined });

  const nameError = imageNameError(image);
  if (nameError) {
    const message = `Failed to apply default image tag "${image}": couldn't parse image name "${image}": ${nameError}`;
    return refuse('Warning', 'InspectFailed', 'InvalidImageName', message);
  }
  if (pullEndsAt !== undefined) return finishPull(kubelet, run, spec);
  if (imagePullPolicy !== 'Always' && imagesOn(kubelet, run.node).includes(parseImage(image).full)) {
    podEvent(kubelet, run, 'Normal', 'Pulled', `Container image "${image}" already present on machine`, name);
    return 'present';
  }
  if (imagePullPolicy === 'Never') {
    const message = `Container image "${image}" is not present with pull policy of Never`;
    return refuse('Warning', 'ErrImageNeverPull', 'ErrImageNeverPull', message);
  }
  if (pullBackOff?.image === image && world.now - pullBackOff.updatedAt < pullBackOff.delay) {
    const message = `Back-off pulling image "${image}"`;
    podEvent(kubelet, run, 'Normal', 'BackOff', message, name);
    return { reason: 'ImagePullBackOff', message: `${message}: ErrImagePull: ${pullBackOff.cause}` };
  }
  podEvent(kubelet, run, 'Normal', 'Pulling', `Pulling image "${image}"`, name);
  runs.updateContainer(run, name, { pullEndsAt: world.now + TIMING.imagePull });
  timers.enqueue('kubelet-act', run.uid, TIMING.imagePull);
  return 'pulling';
}

function finishPull(kubelet: Kubelet, run: PodRun, { name, image = '' }: core.Container): ImageOutcome {
  const { runs, timers, world } = kubelet;
  const reference = parseImage(image);
  const cause = pullFailure(reference, knownHost(kubelet, run.node).os ?? 'linux');
  if (cause) {
    podEvent(kubelet, run, 'Warning', 'Failed', `Failed to pull image "${image}": ${cause}`, name);
    const backOff = nextBackOff(containerIn(run, name).pullBackOff, image, world.now);
    runs.updateContainer(run, name, { pullBackOff: { ...backOff, cause } });
    return { reason: 'ErrImagePull', message: cause };
  }
  if (!imagesOn(kubelet, run.node).includes(reference.full)) {
    const pulled = world.table(PULLED_IMAGES);
    pulled.set(run.node, [...(pulled.get(run.node) ?? []), reference.full]);
    timers.enqueue('kubelet-node-status', run.node, TIMING.nodeStatusUpdate);
  }
  const took = `${TIMING.imagePull}ms (${TIMING.imagePull}ms including waiting)`;
  const message = `Successfully pulled image "${image}" in ${took}. Image size: ${imageOf(image).bytes} bytes.`;
  podEvent(kubelet, run, 'Normal', 'Pulled', message, name);
  return 'present';
}

function pullFailure({ registry, repository, tag, digest, full }: ImageReference, os: string): string | undefined {
  const resolving = `failed to pull and unpack image "${full}": failed to resolve reference "${full}"`;
  if (!PUBLIC_REGISTRY.test(registry)) {
    const url = `https://${registry}/v2/${repository}/manifests/${digest ?? tag}`;
    const [host = '', port = '443'] = registry.split(':');
    const local = host === 'localhost' || /^[\d.]+$/.test(host);
    const why = local
      ? `dial tcp ${host === 'localhost' ? '[::1]' : host}:${port}: connect: connection refused`
      : `dial tcp: lookup ${host} on 172.18.0.1:53: no such host`;
    return `${resolving}: failed to do request: Head "${url}": ${why}`;
  }
  const { tags, unknown } = imageOf(full);
  if (tag && !digest && tags?.test(tag) === false)
    return `rpc error: code = NotFound desc = ${resolving}: ${full}: not found`;
  if (os === 'linux' || unknown || repository === 'pause') return undefined;
  return `rpc error: code = NotFound desc = failed to pull and unpack image "${full}": no match for platform in manifest: not found`;
}
