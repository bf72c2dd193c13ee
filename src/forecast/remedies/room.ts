// What could make room for Pods that the scheduler turns away. It only proposes: a copy of the cluster decides.

import { own } from '../../base/json';
import { podRequests } from '../../cluster/api/pod-resources';
import { parseQuantity } from '../../cluster/api/quantity';
import { podSpecOf } from '../../cluster/controllers/daemonset/daemon-pods';
import { isPodTerminal } from '../../cluster/pods';
import { allocatable } from '../../cluster/scheduler/fit';
import type { Node } from '../../cluster/types';
import { code } from '../../view/findings';
import type { Subject } from '../../view/subject';
import { leadingPod } from '../../view/verdict';
import type { Change, Edit } from './change';

const CRITICAL = 'system-node-critical';
/** A new request is a whole number of `unit`s. A node with fewer than `least` free is taken to be full. */
const RESOURCES = [
  { name: 'cpu', unit: 0.001, suffix: 'm', least: 10 },
  { name: 'memory', unit: 2 ** 20, suffix: 'Mi', least: 16 },
];

function freeOn({ api }: Subject, node: Node, resource: string): number {
  return api
    .podsOn(node.metadata.name)
    .filter((pod) => !isPodTerminal(pod))
    .reduce((left, { spec }) => left - (own(podRequests(spec), resource) ?? 0), allocatable(node, resource));
}

/** Every container gives up the same share, so that the Pod fits the fullest node that has any room. */
function smallerRequests(subject: Subject, nodes: Node[]): Change | undefined {
  const spec = podSpecOf(subject.daemonSet);
  const phrases: string[] = [];
  const edits = RESOURCES.flatMap(({ name, unit, suffix, least }) => {
    const units = (amount: number): number => Math.floor(amount / unit + 1e-6);
    const wanted = units(own(podRequests(spec), name) ?? 0);
    const rooms = nodes.map((node) => units(freeOn(subject, node, name))).filter((room) => room >= least);
    const room = Math.min(wanted, ...rooms);
    if (room === wanted) return [];
    phrases.push(`request at most ${code(room + suffix)} of ${name}, not ${code(wanted + suffix)}`);
    return (['initContainers', 'containers'] as const).flatMap((list) =>
      (spec[list] ?? []).flatMap(({ name: value, resources }): Edit[] => {
        const asked = units(parseQuantity(own({ ...resources?.limits, ...resources?.requests }, name) ?? 0));
        const smaller = Math.floor((asked * room) / wanted) + suffix;
        return asked > 0 ? [[[list, { key: 'name', value }, 'resources', 'requests', name], smaller]] : [];
      }),
    );
  });
  const caveat = 'The lab cannot tell whether the real program gets by with so little.';
  return edits.length > 0 ? { about: 'room', phrases, edits, caveat } : undefined;
}

/** Each is an alternative to the others. */
export function roomChanges(subject: Subject, nodes: Node[]): Change[] {
  const rejected = nodes.flatMap((node) => {
    const pod = leadingPod(subject, node);
    const rejection = pod && subject.schedulerFilter(pod)(node);
    return rejection ? { node, ...rejection } : [];
  });
  const full = rejected.filter(({ plugin }) => plugin === 'NodeResourcesFit').map(({ node }) => node);
  const smaller = full.length > 0 && smallerRequests(subject, full);
  const couldPreempt =
    rejected.some(({ resolvable }) => resolvable) && podSpecOf(subject.daemonSet).priorityClassName !== CRITICAL;
  const priority: Change = {
    about: 'room',
    phrases: [`give it the priority ${code(CRITICAL)}`],
    edits: [[['priorityClassName'], CRITICAL]],
  };
  return [...(smaller ? [smaller] : []), ...(couldPreempt ? [priority] : [])];
}
