// What `lab preview -o json` prints. Programs read it, so fields may be added but not changed.

import type { DaemonSet } from '../cluster/types';
import type { NodeChange } from '../protocol/diagram';
import type { Grouping } from '../protocol/groups';

export interface ObjectResult {
  kind: string;
  namespace?: string;
  name: string;
  result: 'created' | 'configured' | 'unchanged' | 'refused';
}

/** Nodes that end without a working Pod of the new template, all for one reason. */
export interface Problem {
  reason: string;
  /** How many nodes it befalls. Where that is fewer than `nodes`, Kubernetes picks them from those by chance. */
  count: number;
  nodes: string[];
  /** How many of them had a ready Pod, and end with none. */
  lose: number;
}

export interface DaemonSetForecast {
  namespace: string;
  name: string;
  outcome: 'completes' | 'stalls' | 'waits' | 'unchanged' | 'refused';
  /** From Apply until the rollout completes, or else until it makes its last step. */
  seconds: number;
  /** At the horizon. Null for one that is not in the cluster then. */
  status: DaemonSet['status'] | null;
  pods: { added: number; replaced: number; removed: number; keptOld: number };
  /** The longest that a node goes without a ready Pod, of those that get one back. */
  secondsWithoutReadyPod: number;
  problems: Problem[];
  nodes: NodeChange[];
  /** Where Pods of the file's template would be ready, and why not elsewhere. Null if it does not exist then. */
  coverage: Grouping | null;
  /** Fields of the live object that the file lacks and Apply would keep. */
  surviving: string[];
  /** The file has no edits of its own, so Apply would only take back changes made by other means. */
  reverts: boolean;
}

/** A workload, other than the file's DaemonSets, that fares differently from how it would if left alone. */
export interface WorkloadEffect {
  kind: string;
  namespace: string;
  name: string;
  /** Of the Pods that it has now. */
  podsDeleted: number;
  pods: number;
  ready: number;
  readyIfLeftAlone: number;
}

export interface Forecast {
  daemonSets: DaemonSetForecast[];
  objects: ObjectResult[];
  workloads: WorkloadEffect[];
  /** Why Apply would fail, for the whole file or for some of its objects. */
  refusal?: string;
  warnings: string[];
  /** What the forecast cannot know. */
  unknowns: string[];
  /** How long after Apply the copy was looked at. */
  horizonSeconds: number;
  /** False if things were still under way at the horizon. */
  settled: boolean;
}
