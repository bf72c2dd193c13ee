import { TIMING } from '../../timing';
import type { core } from '../../types';
import { imageNameError, parseImage } from '../images/reference';
import { containerIn, type PodRun } from '../runtime/pod-runs';
import { nextBackOff } from './back-off';
import type { Kubelet } from './kubelet';
import { logPod, podEvent } from './messages';

type Needs = Pick<Kubelet, 'api' | 'events' | 'runs' | 'runtime' | 'timers' | 'world'>;

export type ImageOutcome = 'present' | 'pulling' | { reason: string; message: string };

/** No registry here asks for credentials, so a missing Secret only causes this warning. */
export function checkPullSecrets(kubelet: Needs, run: PodRun): void {
  const { metadata, spec } = run.pod;
  const names = (spec.imagePullSecrets ?? []).map(({ name = '' }) => name);
  const missing = names.filter((name) => name && !kubelet.api.get('Secret', metadata.namespace, name));
  const message = `Unable to retrieve some image pull secrets (${missing.join(', ')}); attempting to pull the image may not succeed.`;
  if (missing.length > 0) podEvent(kubelet, run, 'Warning', 'FailedToRetrieveImagePullSecret', message);
}

export function ensureImage(kubelet: Needs, run: PodRun, spec: core.Container): ImageOutcome {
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
  if (imagePullPolicy !== 'Always' && kubelet.runtime.listImages(run.node).includes(parseImage(image).full)) {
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

function finishPull(kubelet: Needs, run: PodRun, { name, image = '' }: core.Container): ImageOutcome {
  const { runs, runtime, timers, world } = kubelet;
  const isNew = !runtime.listImages(run.node).includes(parseImage(image).full);
  const cause = runtime.pullImage(run.node, image);
  logPod(kubelet, run, 'pull', image, cause ?? '');
  if (cause) {
    podEvent(kubelet, run, 'Warning', 'Failed', `Failed to pull image "${image}": ${cause}`, name);
    const backOff = nextBackOff(containerIn(run, name).pullBackOff, image, world.now);
    runs.updateContainer(run, name, { pullBackOff: { ...backOff, cause } });
    return { reason: 'ErrImagePull', message: cause };
  }
  if (isNew) timers.enqueue('kubelet-node-status', run.node, TIMING.nodeStatusUpdate);
  const took = `${TIMING.imagePull}ms (${TIMING.imagePull}ms including waiting)`;
  const message = `Successfully pulled image "${image}" in ${took}. Image size: ${runtime.inspectImage(image).bytes} bytes.`;
  podEvent(kubelet, run, 'Normal', 'Pulled', message, name);
  return 'present';
}
