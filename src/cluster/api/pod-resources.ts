import { own, put } from '../../base/json';
import type { core } from '../types';
import { addQuantities, parseQuantity } from './quantity';

export type ResourceList = Record<string, string>;
type Side = 'requests' | 'limits';

/** Pod-level resources are newer than the published types. */
export type PodSpec = core.PodSpec & { resources?: core.ResourceRequirements };

export function addResources(a: ResourceList, b: ResourceList = {}): ResourceList {
  const sum = { ...a };
  for (const [name, amount] of Object.entries(b)) put(sum, name, addQuantities(own(a, name) ?? '0', amount));
  return sum;
}

function largerOf(a: ResourceList, b: ResourceList): ResourceList {
  const larger = Object.entries(b).filter(
    ([name, amount]) => parseQuantity(amount) > parseQuantity(own(a, name) ?? -1),
  );
  return { ...a, ...Object.fromEntries(larger) };
}

/** What a Pod needs at its peak: init containers run one at a time, beside the sidecars started before them. */
export function podQuantities(spec: PodSpec, side: Side): ResourceList {
  const amounts = ({ resources }: core.Container): ResourceList =>
    // A template leaves out the requests that its Pods will take from their limits.
    side === 'requests' ? { ...resources?.limits, ...resources?.requests } : { ...resources?.limits };
  let sidecars: ResourceList = {};
  let peak: ResourceList = {};
  for (const container of spec.initContainers ?? []) {
    const running = addResources(sidecars, amounts(container));
    if (container.restartPolicy === 'Always') sidecars = running;
    peak = largerOf(peak, running);
  }
  const steady = spec.containers.reduce((sum, container) => addResources(sum, amounts(container)), sidecars);
  const total = { ...largerOf(steady, peak), ...spec.resources?.[side] };
  const overhead = Object.entries(spec.overhead ?? {}).filter(([name]) => side === 'requests' || own(total, name));
  return addResources(total, Object.fromEntries(overhead));
}

const requestsBySpec = new WeakMap<PodSpec, Record<string, number>>();

/** By resource name, in cores and bytes. */
export function podRequests(spec: PodSpec): Readonly<Record<string, number>> {
  let amounts = requestsBySpec.get(spec);
  if (!amounts) {
    const entries = Object.entries(podQuantities(spec, 'requests'));
    amounts = Object.fromEntries(entries.map(([name, text]) => [name, parseQuantity(text)]));
    requestsBySpec.set(spec, amounts);
  }
  return amounts;
}

export function allContainers(spec: core.PodSpec): core.Container[] {
  return [...(spec.initContainers ?? []), ...(spec.containers ?? [])];
}

/** Also those that were added for debugging, which take no part in scheduling. */
export function withEphemeralContainers(spec: core.PodSpec): core.Container[] {
  return [...allContainers(spec), ...(spec.ephemeralContainers ?? [])];
}

export function qosClass(spec: PodSpec): 'Guaranteed' | 'Burstable' | 'BestEffort' {
  const sources = spec.resources?.requests || spec.resources?.limits ? [spec] : allContainers(spec);
  const pairs = sources.flatMap(({ resources }) =>
    ['cpu', 'memory'].map((name) => ({
      request: parseQuantity(resources?.requests?.[name] ?? resources?.limits?.[name] ?? 0),
      limit: parseQuantity(resources?.limits?.[name] ?? 0),
    })),
  );
  if (pairs.every(({ request, limit }) => !request && !limit)) return 'BestEffort';
  return pairs.every(({ request, limit }) => limit > 0 && request === limit) ? 'Guaranteed' : 'Burstable';
}
