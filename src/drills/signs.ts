// What a learner can see of a fault. Faults that look alike get the same nudge, so that it narrows the search without
// ending it. Each nudge comes with the checks under which it is true.
import type { CheckData } from '../protocol/lesson';
import type { Baseline } from './baseline';
import { ofDaemonSet, type Sign } from './fault';

export const not = (check: CheckData): CheckData => ({ not: check, else: 'It is not so.' });

/** A check on objects asks for all of them to match. These ask for one. */
export function some(objects: CheckData, path: string, pattern: string): CheckData[] {
  return [objects, not({ ...objects, path, lacks: pattern })];
}

function pods({ namespace, agent }: Baseline, node?: string): CheckData {
  return { get: 'pods', namespace, selector: `app=${agent}`, fields: node && `spec.nodeName=${node}` };
}

function event({ namespace }: Baseline, reason: string, message: string): CheckData[] {
  return some({ get: 'events', namespace, fields: `reason=${reason}` }, '{.message}', message);
}

/** Two numbers of the DaemonSet differ. */
function differ(baseline: Baseline, one: string, other: string): CheckData {
  return ofDaemonSet(baseline, { path: `{.${one}}/{.${other}}`, lacks: '^(\\d+)/\\1$|^0/$' });
}

/** The sign, for as long as its cause is there too. */
export function whileSo(sign: Sign, ...cause: CheckData[]): Sign {
  return { ...sign, when: [...cause, ...sign.when] };
}

export function inTemplate(baseline: Baseline, path: string, matches: string): CheckData {
  return ofDaemonSet(baseline, { path: `{.spec.template.spec.${path}}`, matches });
}

export function tolerates({ namespace, agent }: Baseline, taint: string): CheckData {
  return { daemonSet: `${namespace}/${agent}`, tolerates: taint };
}

export function hasTaint(node: string, taint: string): CheckData {
  return {
    get: `node/${node}`,
    path: '{range .spec.taints[*]}{.key}={.value}:{.effect}{"\\n"}{end}',
    matches: `^${taint}$`,
  };
}

export function noNodeWanted(baseline: Baseline): Sign {
  return {
    nudge: 'DESIRED is 0, so no node matches the template’s rules. Compare each rule with the nodes’ labels.',
    when: [ofDaemonSet(baseline, { path: '{.status.desiredNumberScheduled}', equals: '0' })],
  };
}

/** Whether it is so follows from the cause, which `whileSo` adds. */
export function notWanted(node: string): Sign {
  return {
    nudge: `The controller does not even want a Pod on \`${node}\`. How does that node differ from the others?`,
    when: [],
  };
}

export function unwell(node: string): Sign {
  return {
    nudge: `Is \`${node}\` itself healthy? Each node here is a Docker container, so try \`docker ps -a\` and \`docker exec\`.`,
    when: [{ get: `node/${node}`, path: '{.status.conditions[?(@.type=="Ready")].status}', lacks: 'True' }],
  };
}

export function refused(baseline: Baseline, message: string): Sign {
  return {
    nudge:
      'The controller wants a Pod that does not exist. The DaemonSet’s own events say why it could not be created.',
    when: [
      differ(baseline, 'status.desiredNumberScheduled', 'status.currentNumberScheduled'),
      ...event(baseline, 'FailedCreate', message),
    ],
  };
}

const SCHEDULING =
  '{.spec.nodeName}|{.status.conditions[?(@.type=="PodScheduled")].message}|{.spec.affinity.nodeAffinity..matchFields[*].values[*]}';

export function unscheduled(baseline: Baseline, message: string, node = '.*'): Sign {
  return {
    nudge: 'A Pod exists, and has no node yet. The scheduler says why in the conditions of that Pod’s status.',
    when: some(pods(baseline), SCHEDULING, `^\\|.*${message}.*\\|${node}$`),
  };
}

export function unseenByScheduler(baseline: Baseline): Sign {
  return {
    nudge: 'A Pod is Pending, and has no events at all. The scheduler should have written one. Is it running?',
    when: some(pods(baseline), SCHEDULING, '^\\|\\|'),
  };
}

export function unmounted(baseline: Baseline, node: string): Sign {
  return {
    nudge: `A Pod is on \`${node}\`, and its container has not started. The kubelet says why in the Pod’s events.`,
    when: [
      ...some(pods(baseline, node), '{.status.containerStatuses[*].state.waiting.reason}', 'ContainerCreating'),
      ...event(baseline, 'FailedMount', 'hostPath'),
    ],
    missing: { node, path: baseline.directory },
  };
}

/** `state` matches the JSON of the container's state and last state. */
export function unready(baseline: Baseline, state: string, reported?: { reason: string; message: string }): Sign {
  const path = '{range .status.containerStatuses[*]}{.ready} {.state} {.lastState}{end}';
  return {
    nudge: 'A Pod has a node, and is not ready. Describe that Pod, and read its logs.',
    when: [
      ...some(pods(baseline), path, `^false .*(${state})`),
      ...(reported ? event(baseline, reported.reason, reported.message) : []),
    ],
  };
}

export function lingering(baseline: Baseline, finalizer: string): Sign {
  return {
    nudge: 'A deleted Pod is still there, long after its grace period. Read its metadata.',
    when: some(pods(baseline), '{.metadata.finalizers}', finalizer),
  };
}

export function notReplaced(baseline: Baseline): Sign {
  return {
    nudge: 'A Pod is out of date, and the controller is not replacing it. Check the DaemonSet’s update strategy.',
    when: [differ(baseline, 'status.currentNumberScheduled', 'status.updatedNumberScheduled')],
  };
}

export function unseenByController(baseline: Baseline): Sign {
  return {
    nudge:
      'The DaemonSet’s `observedGeneration` is behind its `generation`, so the controller has not seen the release. Is it running?',
    when: [differ(baseline, 'metadata.generation', 'status.observedGeneration')],
  };
}
