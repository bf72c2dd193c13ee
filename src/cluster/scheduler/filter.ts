import type { SpecPath } from '../placement';
import type { Node } from '../types';

export const PLUGINS = [
  'NodeUnschedulable',
  'TaintToleration',
  'NodeAffinity',
  'NodePorts',
  'NodeResourcesFit',
  'VolumeBinding',
  'PodTopologySpread',
  'InterPodAffinity',
  'SchedulingGates',
] as const;

export type Plugin = (typeof PLUGINS)[number];

/** Why a Pod cannot go on a node. */
export interface Rejection {
  plugin: Plugin;
  /** The scheduler's own words. */
  reasons: string[];
  /** The lab's, with the actual values. */
  text: string;
  path: SpecPath;
  /** Whether removing other Pods from the node could help. */
  resolvable: boolean;
}

export type Filter = (node: Node) => Rejection | undefined;
