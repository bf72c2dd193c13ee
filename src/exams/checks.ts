// The checks that several tasks share.
import { keyOf, ofDaemonSet } from '../drills/fault';
import { CONTROL_PLANE, neverMadeAgain, NONE_CORDONED, nowOrSoon, TAINTS } from '../drills/guards';
import { EVICTABLE, workloadsExist, workloadsHealthy } from '../drills/workloads';
import type { CheckData } from '../protocol/lesson';
import type { NodeMarks } from './problem';
import type { Setting } from './setting';

export const POD = '.spec.template.spec';
export const CONTAINER = `${POD}.containers[0]`;

/** What must be as it was whatever the task: the nodes, and the workloads that the cluster came with. */
export function guardsOf(setting: Setting, marks: NodeMarks[]): CheckData[] {
  const { controlPlane, workers } = setting;
  const leave = 'The task does not allow a change to the nodes.';
  const nodes = [
    { node: controlPlane, taint: `${CONTROL_PLANE}=:NoSchedule` },
    ...workers.map((node): NodeMarks => marks.find((each) => each.node === node) ?? { node }),
  ];
  const labels = marks.flatMap(({ node, label }) => (label ? { node, label } : []));
  const evicted = marks.flatMap(({ node, taint }) => (taint ? { node, workloads: EVICTABLE } : []));
  return [
    { get: 'nodes', count: nodes.length, else: `A node has been added or removed. ${leave}` },
    NONE_CORDONED,
    ...nodes.map(({ node, taint }) => ({
      get: `node/${node}`,
      path: TAINTS,
      equals: taint ? `${taint}\n` : '',
      else: `The taints of \`${node}\` are not as they were. ${leave}`,
    })),
    ...labels.map(({ node, label }) => ({
      get: 'nodes',
      selector: label,
      fields: `metadata.name=${node}`,
      else: `\`${node}\` has lost the label \`${label}\`. ${leave}`,
    })),
    ...workloadsExist(),
    ...workloadsHealthy(setting, evicted).map(nowOrSoon),
  ];
}

export function exists(setting: Setting): CheckData {
  const { agent, namespace } = setting;
  return ofDaemonSet(setting, { else: `There is no DaemonSet \`${agent}\` in the namespace \`${namespace}\`.` });
}

/** Docker Hub's images may be written with or without their registry. */
export function imagePattern(image: string): string {
  return `^(docker\\.io/)?(library/)?${image.replaceAll('.', '\\.')}$`;
}

export function hasImage(setting: Setting, image: string, message?: string): CheckData {
  return ofDaemonSet(setting, {
    path: `{${POD}.containers[*].image}`,
    matches: imagePattern(image),
    else: message ?? `The DaemonSet must have one container, with the image \`${image}\`.`,
  });
}

/** The DaemonSet still has the revision with this image, which making it again would have lost. */
export function keepsHistory(setting: Setting, image: string): CheckData {
  const { namespace } = setting;
  const path = `{.data${CONTAINER}.image}`;
  return neverMadeAgain(setting, {
    not: { get: 'controllerrevisions', namespace, path, lacks: imagePattern(image) },
    else: 'Its first revision is gone.',
  });
}

/** The controller wants a Pod on exactly these nodes, and each has one that is ready and up to date. */
export function runsOn(setting: Setting, nodes: string[], where: string): CheckData[] {
  const daemonSet = keyOf(setting);
  const unready = 'Not every node that should have a ready, up-to-date Pod has one.';
  return [
    { daemonSet, wants: nodes, else: `The DaemonSet must run on ${where}.` },
    // Left to itself, `runsOn` says why a Pod is not ready while it waits. Denied twice, it gives only its verdict.
    { not: { not: { daemonSet, runsOn: nodes }, else: unready }, waiting: true, else: unready },
  ];
}

/** Nodes join a copy of the cluster with these flags of `lab node add`. Only the first is to get a Pod. */
export function choosesNewNodes(setting: Setting, nodes: string[], flags: string[], message: string): CheckData {
  return {
    after: [flags.map((each, index) => `lab node add joined-${index} ${each}`).join('; ')],
    expect: [{ daemonSet: keyOf(setting), wants: [...nodes, 'joined-0'] }],
    else: `On a copy of the cluster, new nodes joined. ${message}`,
  };
}

/** Every worker, whatever its name, and not the control plane. */
export function runsOnWorkers(setting: Setting): CheckData[] {
  return [
    ...runsOn(setting, setting.workers, 'every worker and nowhere else'),
    choosesNewNodes(setting, setting.workers, [''], 'A new worker must get a Pod too, and it did not.'),
  ];
}
