import type { Lease } from 'kubernetes-types/coordination/v1';
import { own } from '../../base/json';
import { addResources, podQuantities, type ResourceList } from '../../cluster/api/pod-resources';
import { parseQuantity } from '../../cluster/api/quantity';
import { sortedEntries } from '../../cluster/go-format';
import { NODE_LEASES } from '../../cluster/nodes/kubelet/leases';
import { keyOf, type core, type Node, type Pod } from '../../cluster/types';
import type { Invocation } from '../command';
import { age } from '../printers/age';
import { nodeRoles } from '../printers/tables/cluster';
import { longTime, sortedBy, type Description } from './description';

const STANDARD_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];

export function describeNode(out: Description, node: Node, { api, proc, server }: Invocation): void {
  const { metadata, spec, status } = node;
  out.fields({ Name: metadata.name, Roles: nodeRoles(node) });
  out.labelsAndAnnotations(node);
  out.fields({ CreationTimestamp: longTime(metadata.creationTimestamp) });
  const taints = sortedBy(spec.taints, ({ effect, key }) => `${effect},${key}`);
  out.list(
    'Taints',
    taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ''}:${effect}`),
  );
  out.fields({ Unschedulable: spec.unschedulable ?? false });
  const refusal = server.refusal({ verb: 'get', kind: 'Lease', namespace: NODE_LEASES, name: metadata.name });
  const lease = server.api.get('Lease', NODE_LEASES, metadata.name);
  if (refusal) out.fields({ Lease: `Failed to get lease: ${refusal.message}` });
  else describeLease(out, metadata.name, lease && (server.withLastRenewal(lease) as Lease));
  describeConditions(out, status.conditions ?? []);

  const addresses = out.section('Addresses');
  for (const { type, address } of status.addresses ?? []) addresses.fields({ [type]: address });
  if (status.capacity) out.section('Capacity').fields(Object.fromEntries(sortedEntries(status.capacity)));
  if (status.allocatable) out.section('Allocatable').fields(Object.fromEntries(sortedEntries(status.allocatable)));
  const info = status.nodeInfo;
  out.section('System Info').fields({
    'Machine ID': info?.machineID,
    'System UUID': info?.systemUUID,
    'Boot ID': info?.bootID,
    'Kernel Version': info?.kernelVersion,
    'OS Image': info?.osImage,
    'Operating System': info?.operatingSystem,
    Architecture: info?.architecture,
    'Container Runtime Version': info?.containerRuntimeVersion,
    'Kubelet Version': info?.kubeletVersion,
    'Kube-Proxy Version': info?.kubeProxyVersion,
  });
  out.optional({ PodCIDR: spec.podCIDR, PodCIDRs: spec.podCIDRs?.join(','), ProviderID: spec.providerID });

  if (server.refusal({ verb: 'list', kind: 'Pod' })) return out.fields({ Pods: 'not authorized' });
  const running = api.podsOn(metadata.name).filter((pod) => !['Succeeded', 'Failed'].includes(pod.status.phase ?? ''));
  describeAllocation(out, sortedBy(running, keyOf), status.allocatable ?? status.capacity ?? {}, proc.now());
}

function describeLease(out: Description, name: string, lease: Lease | undefined): void {
  if (!lease) return out.fields({ Lease: `Failed to get lease: leases.coordination.k8s.io "${name}" not found` });
  const { holderIdentity = '<unset>', acquireTime, renewTime } = lease.spec ?? {};
  out.section('Lease').fields({
    HolderIdentity: holderIdentity,
    AcquireTime: acquireTime ? longTime(acquireTime) : '<unset>',
    RenewTime: renewTime ? longTime(renewTime) : '<unset>',
  });
}

function describeConditions(out: Description, conditions: core.NodeCondition[]): void {
  if (conditions.length === 0) return;
  const rows = conditions.map(({ type, status, lastHeartbeatTime, lastTransitionTime, reason = '', message }) => [
    ...[type, status, longTime(lastHeartbeatTime), longTime(lastTransitionTime), reason].map((cell) => `${cell} `),
    message,
  ]);
  out
    .section('Conditions')
    .table(['Type', 'Status', 'LastHeartbeatTime', 'LastTransitionTime', 'Reason', 'Message'], rows);
}

function describeAllocation(out: Description, pods: Pod[], allocatable: ResourceList, now: number): void {
  const amount = (amounts: ResourceList, name: string): string => own(amounts, name) ?? '0';
  const share = (amounts: ResourceList, name: string): string => {
    const [used, all] = [amounts, allocatable].map((list) => Math.round(parseQuantity(amount(list, name)) * 1000));
    return `${amount(amounts, name)} (${all ? Math.trunc((used! / all) * 100) : 0}%)`;
  };
  const needs = pods.map(({ spec }) => [podQuantities(spec, 'requests'), podQuantities(spec, 'limits')]);

  out.fields({ 'Non-terminated Pods': `(${pods.length} in total)` });
  out.indented().table(
    ['Namespace', 'Name', '', 'CPU Requests', 'CPU Limits', 'Memory Requests', 'Memory Limits', 'Age'],
    pods.map(({ metadata }, i) => [
      metadata.namespace,
      metadata.name,
      '',
      ...['cpu', 'memory'].flatMap((name) => needs[i]!.map((amounts) => share(amounts, name))),
      age(metadata.creationTimestamp, now),
    ]),
  );

  const totals = [0, 1].map((side) => needs.reduce((sum, need) => addResources(sum, need[side]), {}));
  const others = Object.keys(allocatable)
    .filter((name) => name !== 'pods' && !STANDARD_RESOURCES.includes(name))
    .sort();
  const hugePages = others.filter((name) => name.startsWith('hugepages-'));
  const body = out.section('Allocated resources');
  body.line('(Total limits may be over 100 percent, i.e., overcommitted.)');
  body.table(
    ['Resource', 'Requests', 'Limits'],
    [
      ...[...STANDARD_RESOURCES, ...hugePages].map((name) => [name, ...totals.map((total) => share(total, name))]),
      ...others
        .filter((name) => !hugePages.includes(name))
        .map((name) => [name, ...totals.map((total) => amount(total, name))]),
    ],
  );
}
