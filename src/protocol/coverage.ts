import type { DaemonSetCounts, PodState } from './diagram';

export interface CoverageCell {
  /** The state of the node's Pod. With none: `missing` if the DaemonSet wants one there, and `excluded` if not. */
  state: PodState | 'missing' | 'excluded';
  pod?: string;
  /** As in the diagram's verdict. */
  reason?: string;
}

/** Every DaemonSet against every node. */
export interface CoverageView {
  daemonSets: { key: string; counts: DaemonSetCounts }[];
  /** Each has a cell for each of `daemonSets`, in that order. */
  nodes: { name: string; cells: CoverageCell[] }[];
}
