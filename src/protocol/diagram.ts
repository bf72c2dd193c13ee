// What the diagram, its grid and its table show. It holds no value that ticks, so it changes only when the cluster does.

import type { Grouping } from './groups';
import type { Naming } from './node-names';

export interface DaemonSetCounts {
  desired: number;
  current: number;
  ready: number;
  upToDate: number;
  available: number;
  misscheduled: number;
}

export interface DaemonSetView {
  /** `namespace/name`. */
  key: string;
  namespace: string;
  name: string;
  /** Absent for a DaemonSet that is not in the cluster. */
  counts?: DaemonSetCounts;
  /** Such as `RollingUpdate, maxUnavailable 1`. */
  strategy: string;
  /** Of the current template, once the controller has recorded it. */
  revision?: number;
  images: string[];
  /** Its revisions differ in their images, so it matters which one a Pod runs. */
  imageChanged?: boolean;
  deleting: boolean;
}

/** A Deployment whose Pods are shown beside the DaemonSet's. */
export interface DeploymentView {
  /** `namespace/name`. */
  key: string;
  name: string;
  /** Absent for a Deployment that is not in the cluster. */
  counts?: { replicas: number; ready: number };
}

export type PodState = 'ready' | 'starting' | 'failing' | 'terminating';

export interface PodView {
  name: string;
  /** The STATUS column of `kubectl get pods`. */
  status: string;
  /** The READY column, such as `1/1`. */
  ready: string;
  restarts: number;
  state: PodState;
  images: string[];
  revision?: number;
  /** Made from a template that has since changed. */
  old: boolean;
  /** The virtual times between which a deleted Pod may finish its work. */
  grace?: { from: number; until: number };
}

export type BesidePod = Pick<PodView, 'name' | 'status' | 'state'>;

/** A Pod on the node that belongs to something else. */
export interface OtherPod {
  namespace: string;
  name: string;
  status: string;
  /** Such as `Deployment web`, or `Pod` for one with no controller. */
  owner: string;
}

export const GATE_NAMES = ['nodeSelector', 'affinity', 'taints', 'admission', 'scheduler', 'kubelet'] as const;
export type GateName = (typeof GATE_NAMES)[number];

export interface Gate {
  name: GateName;
  result: 'passed' | 'failed' | 'waiting' | 'not-reached';
  /** The actual values, a sentence each, with `backticks` round code. */
  details: string[];
  /** The field of the DaemonSet that the gate reads, for `lineOf`. */
  path: string;
}

export interface Verdict {
  /** `excluded`: the controller wants no new Pod here. `blocked`: it wants one, and something later is in the way. */
  standing: 'eligible' | 'excluded' | 'blocked';
  /** A few words on why no Pod is running, or why one stays that would not be created again. */
  reason?: string;
  /** The virtual time at which what `reason` says will end by itself, such as an eviction. */
  deadline?: number;
  gates: Gate[];
}

export interface NodeView {
  name: string;
  controlPlane: boolean;
  /** The STATUS column of `kubectl get nodes`, without SchedulingDisabled. */
  status: 'Ready' | 'NotReady' | 'Unknown';
  cordoned: boolean;
  /** Whether its machine is on. Absent when concealed. */
  powered?: boolean;
  /** What `lab node pressure` has made its machine short of. Absent when nothing, or concealed. */
  shortOf?: string[];
  /** `relevant` labels are those that the DaemonSet, or its preview, selects by, and those that people added. */
  labels: { key: string; value: string; relevant: boolean }[];
  /** `tolerated` is absent when concealed. */
  taints: { key: string; value?: string; effect: string; tolerated?: boolean }[];
  /** A surge has two. The verdict is about the last. */
  pods: PodView[];
  /** The first few of the node's other Pods. `otherPodCount` counts them all. */
  otherPods: OtherPod[];
  otherPodCount: number;
  /** Those of the other Pods that belong to the Deployment on show, oldest first. */
  besidePods?: BesidePod[];
  /** Absent when concealed, or when there is no DaemonSet. */
  verdict?: Verdict;
}

export interface NodeChange {
  node: string;
  /**
   * `outdate`: the Pod stays, with its old template. `stall`: the node gets no working new Pod, which holds the rollout
   * up. `fail`: the same, in a rollout that ends or waits anyway. `risk`: chance decides whether this is such a node.
   */
  action: 'add' | 'replace' | 'remove' | 'outdate' | 'stall' | 'fail' | 'risk';
  /** A few words, such as the new image or the selector that no longer matches. */
  reason: string;
}

export interface PreviewSection {
  heading: string;
  items: string[];
  note?: string;
  /** The items are the groups of nodes of this DaemonSet, as `namespace/name`. */
  groupsOf?: string;
}

/** What applying the file in the editor would do: its forecast, in words. */
export interface Preview {
  /**
   * `trouble`: some Pod would not work. `reverts`: the file has no edits of its own, so Apply would only take back changes
   * made by other means. An `unchanged` file has a preview only to name its `surviving` fields.
   */
  outcome: 'changes' | 'trouble' | 'refused' | 'reverts' | 'unchanged' | 'unknown';
  /** One sentence. */
  summary: string;
  refusal?: string;
  sections: PreviewSection[];
  /** Those of the file that Apply would affect, as `namespace/name`. The changes of the one on show are drawn. */
  daemonSets: { key: string; changes: NodeChange[]; grouping: Grouping }[];
  /** Fields of the live object that the file lacks and Apply would keep, such as `nodeSelector: agents/role=edge`. */
  surviving: string[];
  /** The file or the cluster has changed since, and a new one is being worked out. */
  outdated?: boolean;
}

export interface DiagramView extends Naming {
  /** Every DaemonSet, the one on show and those that the preview would create, as `namespace/name`. */
  choices: string[];
  daemonSet?: DaemonSetView;
  /** Every Deployment, as `namespace/name`. */
  deployments: string[];
  beside?: DeploymentView;
  /** By name. */
  nodes: NodeView[];
  /** Absent when concealed. */
  grouping?: Grouping;
  preview?: Preview;
  /** A prediction or drill is open, so only what `kubectl get` shows is here. */
  concealed: boolean;
  /** The learner is looking for a fault, so the nodes' labels, taints and other Pods are left out too. */
  nodesConcealed?: boolean;
}
