import { equal } from '../../base/json';
import type { WatchEvent } from '../api/types';
import { isPodTerminal } from '../pods';
import { isKind, type Node, type Pod } from '../types';
import type { Plugin } from './filter';

const TOPOLOGY: Plugin[] = ['InterPodAffinity', 'PodTopologySpread'];
const ROOM: Plugin[] = ['NodeResourcesFit', 'NodePorts', ...TOPOLOGY];
const EVERY_FILTER: Plugin[] = ['VolumeBinding', 'NodeUnschedulable', 'TaintToleration', 'NodeAffinity', ...ROOM];

/** The filters whose verdict an event may have changed for the better. Pods that they rejected are tried again. */
export function filtersAffectedBy({ type, object, old }: WatchEvent): Plugin[] {
  if (object.kind === 'PersistentVolumeClaim') return ['VolumeBinding'];
  if (isKind(object, 'Node')) {
    if (type === 'DELETED') return ['PodTopologySpread'];
    return old && equal(traits(old as Node), traits(object)) ? [] : EVERY_FILTER;
  }
  if (!isKind(object, 'Pod')) return [];
  const before = old as Pod | undefined;
  if (!object.spec.nodeName) {
    const reserved = (type === 'DELETED' ? object : before)?.status.nominatedNodeName;
    return reserved && (type === 'DELETED' || reserved !== object.status.nominatedNodeName) ? ROOM : [];
  }
  if (type === 'DELETED') return isPodTerminal(object) ? [] : ROOM;
  if (isPodTerminal(object)) return before && !isPodTerminal(before) ? ROOM : [];
  if (!before?.spec.nodeName || !equal(before.metadata.labels, object.metadata.labels)) return TOPOLOGY;
  return before.metadata.deletionTimestamp === object.metadata.deletionTimestamp ? [] : ['PodTopologySpread'];
}

const traits = ({ metadata, spec, status }: Node): unknown => [
  metadata.labels,
  spec.taints,
  spec.unschedulable,
  status.allocatable,
];
