// Kept apart from the generator, so that a page can list the tasks without loading it.

const TASKS = [
  { task: 'write', title: 'Write a DaemonSet', minutes: 5 },
  { task: 'every-node', title: 'Run on every node', minutes: 7 },
  { task: 'host-logs', title: 'Read each node’s logs', minutes: 7 },
  { task: 'convert', title: 'Convert a Deployment', minutes: 7 },
  { task: 'one-pool', title: 'Keep to one pool', minutes: 4 },
  { task: 'tainted-pool', title: 'Cover a tainted pool', minutes: 5 },
  { task: 'priority', title: 'Set priority and requests', minutes: 6 },
  { task: 'rollout', title: 'Roll out safely', minutes: 6 },
  { task: 'rollback', title: 'Roll back a release', minutes: 5 },
  { task: 'on-delete', title: 'Update one node first', minutes: 5 },
] as const;

export type TaskName = (typeof TASKS)[number]['task'];

/** In the order in which they are offered. */
export const EXAM_TASKS: readonly { task: string; title: string; minutes: number }[] = TASKS;

export const isExamTask = (name: string): name is TaskName => TASKS.some(({ task }) => task === name);
