// Faults that look alike get the same hint, so that it narrows the search without ending it.

export const NO_NODE_WANTED = 'DESIRED is 0, so no node passes the template’s conditions. Hold each against the nodes.';
export const UNREADY = 'The rollout stopped at its first new Pod, which is not ready. Ask that Pod why.';
export const REFUSED =
  'The controller wants a Pod that does not exist. The DaemonSet’s own events say what became of it.';
export const UNSCHEDULED = 'A Pod exists, and has no node yet. The scheduler says why in the Pod’s events.';

export function notWanted(node: string): string {
  return `The controller does not even want a Pod on \`${node}\`. How does that node differ from the others?`;
}

export function unwell(node: string): string {
  return `Is \`${node}\` itself well? In kind, a node is a Docker container that you can look into.`;
}
