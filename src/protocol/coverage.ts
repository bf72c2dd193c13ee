import type { DaemonSetCounts, PodState } from './diagram';
import type { Grouping } from './groups';

export interface CoverageCell {
  /** The state of the node's Pod. With none: `excluded` if the DaemonSet is known to want none there, or else `missing`. */
  state: PodState | 'missing' | 'excluded';
  pod?: string;
  /** As in the diagram's verdict. */
  reason?: string;
}

/** Every DaemonSet against every node. */
export interface CoverageView {
  /** Their groupings have the same groups, and are absent when concealed. */
  daemonSets: { key: string; counts: DaemonSetCounts; grouping?: Grouping }[];
  /** Each has a cell for each of `daemonSets`, in that order. */
  nodes: { name: string; cells: CoverageCell[] }[];
}
