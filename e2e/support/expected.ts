// What the tests in the browser and those of the worker both expect of a lesson.

export interface PodRow {
  node: string;
  /** Such as `Running 1/1`. */
  status: string;
  image: string;
}

export const runningOn = (nodes: string[], image: string): PodRow[] =>
  nodes.map((node) => ({ node, status: 'Running 1/1', image }));

const CONTROL_PLANE = 'devops-cluster-control-plane';
const WORKER = 'devops-cluster-worker';
const WORKER2 = 'devops-cluster-worker2';
export const ALL_NODES = [CONTROL_PLANE, WORKER, WORKER2];
const IMPORTED_NODES = '1-14 1-87 1-133 1-201 2-23 2-66 2-190 2-214 3-41 3-112 3-158 3-240'
  .split(' ')
  .map((address) => `ip-10-0-${address}.ec2.internal`);
export const OLD = 'busybox:1.36';
export const NEW = 'busybox:1.37';

/** By lesson and step: where the followed DaemonSet's Pods are once the step has settled. */
export const SETTLED: Record<string, Record<string, [nodes: string[], image: string]>> = {
  'day-20': {
    deploy: [[WORKER, WORKER2], OLD],
    toleration: [ALL_NODES, OLD],
    'node-selector': [[], OLD],
    'label-node': [[WORKER], OLD],
    'remove-selector': [ALL_NODES, OLD],
    'rolling-update': [ALL_NODES, NEW],
    undo: [ALL_NODES, OLD],
  },
  'node-agents': {
    'log-agent': [[WORKER, WORKER2], OLD],
    'follow-labels': [[WORKER2], OLD],
    'new-taint': [[CONTROL_PLANE, WORKER], OLD],
    'node-joins': [[...ALL_NODES, 'devops-cluster-worker3'], NEW],
  },
  'not-on-every-node': {
    'blind-spot': [[CONTROL_PLANE, WORKER], OLD],
    priority: [ALL_NODES, OLD],
    'bad-image': [ALL_NODES, OLD],
  },
  'desired-one': { 'one-of-two': [[WORKER], OLD], 'renamed-taint': [[CONTROL_PLANE, WORKER], OLD] },
  misscheduled: { 'clear-the-alert': [[WORKER, WORKER2], OLD], 'controller-down': [[WORKER], OLD] },
  'own-cluster': { 'cover-it': [IMPORTED_NODES, 'registry.example.com/log-agent:2.4.1'] },
};

/** Of the states that a rollout went through: the fewest Pods running, and each count of updated ones in turn. */
export function stagesOf(frames: PodRow[][], image: string): { fewestRunning: number; updated: number[] } {
  const running = frames.map((pods) => pods.filter(({ status }) => status === 'Running 1/1'));
  const updated = running.map((pods) => pods.filter((pod) => pod.image === image).length);
  return {
    fewestRunning: Math.min(...running.map((pods) => pods.length)),
    updated: updated.filter((count, index) => count !== updated[index - 1]),
  };
}

export const ONE_NODE_AT_A_TIME = { fewestRunning: 2, updated: [0, 1, 2, 3] };
