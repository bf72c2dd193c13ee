import type { Connection } from '../../cluster/nodes/network/network';
import type { Machine } from '../../sh/types';

/** Answers a connection, and the HTTP request for `path` if there is one. */
export type Accept = (path: string | undefined) => Connection;

const byMachine = new WeakMap<Machine, Map<number, Accept>>();

/** The ports that processes hold open on the learner's machine. Like those processes, they are not saved. */
export function listenersOn(machine: Machine): Map<number, Accept> {
  let listeners = byMachine.get(machine);
  if (!listeners) byMachine.set(machine, (listeners = new Map()));
  return listeners;
}
