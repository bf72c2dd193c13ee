import { byText, own } from '../../../base/json';
import { allContainers } from '../../api/pod-resources';
import { parseQuantity } from '../../api/quantity';
import type { core } from '../../types';
import { addressOf, knownMachine } from '../machine/state';
import type { PodRun } from '../runtime/pod-runs';
import type { Kubelet } from './kubelet';
import { capacityList } from './registration';

type Needs = Pick<Kubelet, 'api' | 'world'>;

/** The downward API's value for a `fieldRef`. */
export function fieldValue(kubelet: Needs, { pod: { metadata, spec }, node, ip }: PodRun, fieldPath: string): string {
  const [, map, key] = /^metadata\.(labels|annotations)(?:\['(.*)'\])?$/.exec(fieldPath) ?? [];
  if (map === 'labels' || map === 'annotations') {
    if (key !== undefined) return own(metadata[map], key) ?? '';
    const entries = Object.entries(metadata[map] ?? {}).sort(([a], [b]) => byText(a, b));
    return entries.map(([name, value]) => `${name}=${JSON.stringify(value)}`).join('\n');
  }
  const hostIP = addressOf(knownMachine(kubelet.world, node));
  const fields = {
    'metadata.name': metadata.name,
    'metadata.namespace': metadata.namespace,
    'metadata.uid': metadata.uid,
    'spec.nodeName': node,
    'spec.serviceAccountName': spec.serviceAccountName,
    'status.hostIP': hostIP,
    'status.hostIPs': hostIP,
    'status.podIP': ip,
    'status.podIPs': ip,
  };
  return own(fields, fieldPath) ?? '';
}

/** The value for a `resourceFieldRef`. A missing limit reads as all that the node has. */
export function resourceValue(kubelet: Needs, run: PodRun, ref: core.ResourceFieldSelector, self?: string): string {
  const container = allContainers(run.pod.spec).find(({ name }) => name === (ref.containerName || self));
  const [side, resource = ''] = ref.resource.split('.');
  const amount =
    side === 'requests'
      ? own(container?.resources?.requests, resource)
      : (own(container?.resources?.limits, resource) ??
        own(capacityList(knownMachine(kubelet.world, run.node)), resource));
  const thousandths = (quantity: string | number): number => Math.round(parseQuantity(quantity) * 1000);
  return String(Math.ceil(thousandths(amount ?? 0) / (thousandths(ref.divisor ?? 0) || 1000)));
}

/** The keys of a ConfigMap or Secret with their plain values, or undefined if there is no such object. */
export function dataOf(
  { api }: Needs,
  { pod }: PodRun,
  kind: 'ConfigMap' | 'Secret',
  name = '',
): Map<string, string> | undefined {
  const decoded = (data: Record<string, string> = {}): [string, string][] =>
    Object.entries(data).map(([key, value]) => [key, fromBase64(value)]);
  if (kind === 'Secret') {
    const secret = api.get(kind, pod.metadata.namespace, name);
    return secret && new Map(decoded(secret.data));
  }
  const configMap = api.get(kind, pod.metadata.namespace, name);
  return configMap && new Map([...Object.entries(configMap.data ?? {}), ...decoded(configMap.binaryData)]);
}

function fromBase64(text: string): string {
  return new TextDecoder().decode(Uint8Array.from(atob(text), (character) => character.charCodeAt(0)));
}
