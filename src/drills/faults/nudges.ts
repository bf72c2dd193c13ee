// Faults that look alike get the same hint, so that it narrows the search without ending it.

export const NO_NODE_WANTED =
  'DESIRED is 0, so no node matches the template’s rules. Compare each rule with the nodes’ labels.';
export const UNREADY = 'The rollout stopped at its first new Pod, which is not ready. Read that Pod’s events and logs.';
export const REFUSED =
  'The controller wants a Pod that does not exist. The DaemonSet’s own events say why it could not be created.';
export const UNSCHEDULED = 'A Pod exists, and has no node yet. The scheduler says why in the Pod’s events.';

export function notWanted(node: string): string {
  return `The controller does not even want a Pod on \`${node}\`. How does that node differ from the others?`;
}

export function unwell(node: string): string {
  return `Is \`${node}\` itself healthy? Each node here is a Docker container, so try \`docker ps -a\` and \`docker exec\`.`;
}
