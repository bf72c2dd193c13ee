// Makes a change on a copy of the cluster, and watches some nodes until each has a working Pod or clearly will not.

import { isPodCurrent } from '../../cluster/controllers/daemonset/daemon-pods';
import { podCondition } from '../../cluster/pods';
import type { Node, Pod } from '../../cluster/types';
import { Subject } from '../../view/subject';
import { verdictOn } from '../../view/verdict';
import type { Headless } from '../../workstation/headless';
import { Observer } from '../observer';
import { reachEveryNode } from '../problems';

/** Two looks in a row must agree, so a Pod that fails at once does not count. */
const BETWEEN_LOOKS = 10_000;
const LONGEST = 3 * 60_000;

export interface Attempt {
  /** The DaemonSet as it ended. */
  subject: Subject;
  covered: Node[];
  lacking: Node[];
  preempted: Pod[];
}

/** Undefined if `command` fails, or leaves no DaemonSet `key`. */
export async function attempt(
  lab: Headless,
  command: string,
  key: string,
  names: string[],
): Promise<Attempt | undefined> {
  const { cluster } = lab;
  const { api, world } = cluster;
  const observer = new Observer(cluster);
  const [namespace, name = ''] = key.split('/');
  if ((await lab.run(command)).exitCode !== 0) return undefined;

  let wasDecided = false;
  for (let looks = 0; ; looks++) {
    const daemonSet = api.get('DaemonSet', namespace, name);
    if (!daemonSet) return undefined;
    const subject = new Subject(api, daemonSet);
    const nodes = names.flatMap((each) => api.get('Node', undefined, each) ?? []);
    const working = (node: Node, current: boolean): boolean =>
      (subject.pods.get(node.metadata.name) ?? []).some(
        (pod) => observer.isHealthy(pod) && isPodCurrent(daemonSet, pod, subject.hash) === current,
      );
    // Waiting for these nodes' turn could take hours, and would end the same.
    if (looks === 0 && daemonSet.spec.updateStrategy?.type !== 'OnDelete' && nodes.some((node) => working(node, false)))
      reachEveryNode(lab, daemonSet);

    const lacking = nodes.filter((node) => !working(node, true));
    const isDecided = lacking.every((node) => verdictOn(cluster, subject, node).standing !== 'eligible');
    if ((isDecided && wasDecided) || world.now - observer.start >= LONGEST) {
      const preempted = [...observer.original.values()].filter((pod) => {
        const latest = api.get('Pod', pod.metadata.namespace, pod.metadata.name) ?? observer.lastSeen(pod);
        return latest !== pod && podCondition(latest, 'DisruptionTarget')?.reason === 'PreemptionByScheduler';
      });
      return { subject, covered: nodes.filter((node) => !lacking.includes(node)), lacking, preempted };
    }
    // The controller has not yet seen the change at the first look.
    wasDecided = isDecided && looks > 0;
    await lab.advance(looks === 0 ? BETWEEN_LOOKS / 2 : BETWEEN_LOOKS);
  }
}
