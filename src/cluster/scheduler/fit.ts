import { own } from '../../base/json';
import { allContainers, podRequests } from '../api/pod-resources';
import { formatQuantity, parseQuantity } from '../api/quantity';
import { matchesNodeAffinity, place, whyNot, type SpecPath } from '../placement';
import { formatTaint, isTolerated, TAINT, untoleratedTaint } from '../taints';
import type { core, Node, Pod } from '../types';
import type { Filter, Rejection } from './filter';
import { affinityFilter } from './pod-affinity';
import { spreadFilter } from './spread';
import type { Candidate, ClusterView } from './view';

/** The scheduler's filters in its order, of which the first to object decides. */
export function filterFor(view: ClusterView, pod: Candidate): Filter {
  const spread = spreadFilter(view, pod);
  const affinity = affinityFilter(view, pod);
  return (node) => {
    const rejection = checkNode(node, pod.spec);
    if (rejection) return rejection;
    const neighbours = view.podsOn(node.metadata.name);
    return (
      checkPorts(pod.spec, neighbours) ?? checkResources(node, pod.spec, neighbours) ?? spread(node) ?? affinity(node)
    );
  };
}

function checkNode(node: Node, spec: core.PodSpec): Rejection | undefined {
  const common = { path: ['tolerations'], resolvable: false };
  if (node.spec.unschedulable && !isTolerated({ key: TAINT.unschedulable, effect: 'NoSchedule' }, spec.tolerations))
    return {
      ...common,
      plugin: 'NodeUnschedulable',
      reasons: ['node(s) were unschedulable'],
      text: 'the node is cordoned',
    };
  const taint = untoleratedTaint(node, spec.tolerations);
  if (taint) {
    const text = `taint ${formatTaint(taint)} is not tolerated`;
    return { ...common, plugin: 'TaintToleration', reasons: ['node(s) had untolerated taint(s)'], text };
  }
  if (matchesNodeAffinity(node, spec)) return undefined;
  const placement = place(node, spec);
  return {
    plugin: 'NodeAffinity',
    reasons: ["node(s) didn't match Pod's node affinity/selector"],
    text: whyNot(placement) ?? '',
    path: placement.gates.find((gate) => !gate.passed)?.path ?? [],
    resolvable: false,
  };
}

interface HostPort {
  address: string;
  /** Such as `9100/TCP`. */
  port: string;
  path: SpecPath;
}

function hostPorts(spec: core.PodSpec): HostPort[] {
  const lasting = (container: core.Container): boolean =>
    spec.containers.includes(container) || container.restartPolicy === 'Always';
  return allContainers(spec)
    .filter(lasting)
    .flatMap((container) =>
      (container.ports ?? []).flatMap(({ hostIP, hostPort, containerPort, protocol = 'TCP' }, index) => {
        // A template leaves out the host ports that its Pods get on the host's network.
        const port = hostPort || (spec.hostNetwork ? containerPort : 0);
        return port
          ? [
              {
                address: hostIP || '0.0.0.0',
                port: `${port}/${protocol}`,
                path: [...pathOf(spec, container), 'ports', index],
              },
            ]
          : [];
      }),
    );
}

function pathOf(spec: core.PodSpec, container: core.Container): SpecPath {
  const index = spec.containers.indexOf(container);
  return index >= 0 ? ['containers', index] : ['initContainers', spec.initContainers?.indexOf(container) ?? 0];
}

function checkPorts(spec: core.PodSpec, neighbours: Pod[]): Rejection | undefined {
  for (const { address, port, path } of hostPorts(spec)) {
    const clashes = (used: HostPort): boolean =>
      used.port === port && (used.address === address || [address, used.address].includes('0.0.0.0'));
    const holder = neighbours.find((neighbour) => hostPorts(neighbour.spec).some(clashes));
    if (!holder) continue;
    const reasons = ["node(s) didn't have free ports for the requested pod ports"];
    return {
      plugin: 'NodePorts',
      reasons,
      text: `host port ${port} is taken by ${holder.metadata.name}`,
      path,
      resolvable: true,
    };
  }
  return undefined;
}

export function allocatable(node: Node, resource: string): number {
  return parseQuantity(own(node.status.allocatable, resource) ?? '0');
}

/** In thousandths, where sums of cores are exact. */
const milli = (amount = 0): number => Math.round(amount * 1000);

function checkResources(node: Node, spec: core.PodSpec, neighbours: Pod[]): Rejection | undefined {
  const shortages: { reason: string; text: string; resource: string; hopeless: boolean }[] = [];
  const podLimit = allocatable(node, 'pods');
  if (neighbours.length >= podLimit)
    shortages.push({
      reason: 'Too many pods',
      text: `the node is full at ${podLimit} Pods`,
      resource: 'pods',
      hopeless: false,
    });
  for (const [resource, amount] of Object.entries(podRequests(spec))) {
    const total = milli(allocatable(node, resource));
    const free = neighbours.reduce((left, { spec }) => left - milli(own(podRequests(spec), resource)), total);
    if (amount === 0 || milli(amount) <= free) continue;
    const say = (value: number): string =>
      formatQuantity(value, resource === 'cpu' || resource.includes('/') ? 'DecimalSI' : 'BinarySI');
    const text = `needs ${say(amount)} ${resource}, and ${say(Math.max(0, free) / 1000)} of ${say(total / 1000)} is free`;
    shortages.push({ reason: `Insufficient ${resource}`, text, resource, hopeless: milli(amount) > total });
  }
  if (shortages.length === 0) return undefined;
  const asker = allContainers(spec).find(({ resources }) =>
    shortages.some(({ resource }) => own({ ...resources?.limits, ...resources?.requests }, resource)),
  );
  return {
    plugin: 'NodeResourcesFit',
    reasons: shortages.map(({ reason }) => reason),
    text: shortages.map(({ text }) => text).join('; '),
    path: asker ? [...pathOf(spec, asker), 'resources'] : [],
    resolvable: !shortages.some(({ hopeless }) => hopeless),
  };
}
