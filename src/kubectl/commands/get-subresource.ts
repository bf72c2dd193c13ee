import { noSuchResource } from '../../cluster/api/errors';
import { descriptorOf } from '../../cluster/api/kinds';
import { fieldOf } from '../../cluster/api/schema';
import { formatSelector } from '../../cluster/api/selectors';
import { isKind, kindOf, type KubeObject } from '../../cluster/types';
import type { Invocation } from '../command';
import { NotSimulatedError } from '../errors';

const POD_VIEWS = ['ephemeralcontainers', 'resize'];
const POD_STREAMS = ['attach', 'exec', 'log', 'portforward', 'proxy'];

/** What the object's `--subresource` serves. */
export function subresourceOf({ flags }: Invocation, object: KubeObject): KubeObject {
  const name = flags.string('subresource');
  if (name === '' || (name === 'status' && fieldOf(kindOf(object), 'status'))) return object;
  if (isKind(object, 'Pod') && POD_VIEWS.includes(name)) return object;
  if (isKind(object, 'Pod') && POD_STREAMS.includes(name)) throw new NotSimulatedError(`--subresource=${name}`);
  const replicas = descriptorOf(kindOf(object)).scale?.(object);
  if (name !== 'scale' || !replicas) throw noSuchResource();

  const { metadata } = object;
  const { namespace, uid, resourceVersion, creationTimestamp } = metadata;
  const scale = {
    apiVersion: 'autoscaling/v1',
    kind: 'Scale',
    metadata: { name: metadata.name, namespace, uid, resourceVersion, creationTimestamp },
    spec: { replicas: replicas.desired || undefined },
    status: { replicas: replicas.current ?? 0, selector: formatSelector(replicas.selector) },
  };
  return scale;
}
