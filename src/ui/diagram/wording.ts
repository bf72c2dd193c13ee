// The words, marks and tones that the flowchart, the grid and the table share.
import type {
  DeploymentView,
  DiagramView,
  GateName,
  NodeChange,
  NodeView,
  PodView,
  Preview,
} from '../../protocol/diagram';
import { plural } from '../../base/plural';
import { shortNodeName } from '../../protocol/node-names';

export type NodeTone = 'eligible' | 'tainted' | 'unselected' | 'neutral';
export type PodTone = PodView['state'] | 'old' | 'absent' | 'blocked';

export const POD_MARKS: Record<PodTone, string> = {
  ready: '●',
  old: '◆',
  starting: '◐',
  terminating: '◌',
  failing: '▲',
  blocked: '▲',
  absent: '○',
};

export const CHANGES: Record<NodeChange['action'], { mark: string; verb: string }> = {
  add: { mark: '+', verb: 'adds a Pod' },
  replace: { mark: '↻', verb: 'replaces it' },
  remove: { mark: '−', verb: 'removes it' },
  outdate: { mark: '=', verb: 'keeps it, old' },
  stall: { mark: '!', verb: 'stalls here' },
  fail: { mark: '!', verb: 'fails here' },
  risk: { mark: '?', verb: 'may stall here' },
};

export function shortName(view: DiagramView, node: NodeView): string {
  return shortNodeName(view, node.name);
}

function fails(node: NodeView, ...names: GateName[]): boolean {
  return node.verdict?.gates.some((gate) => names.includes(gate.name) && gate.result === 'failed') ?? false;
}

export function nodeTone(node: NodeView): NodeTone {
  if (!node.verdict) return 'neutral';
  if (node.verdict.standing !== 'excluded') return 'eligible';
  return fails(node, 'taints') ? 'tainted' : 'unselected';
}

/** What is unusual about the node itself, whatever the DaemonSet. */
export function nodeTroubles({ status, powered, cordoned }: NodeView): string[] {
  return [powered === false && 'stopped', status !== 'Ready' && status, cordoned && 'cordoned'].filter(
    (word) => word !== false,
  );
}

/** Such as `✓ should have a Pod, cordoned`: the node's colour in words. */
export function nodeHeadline(node: NodeView): string {
  const troubles = nodeTroubles(node);
  if (!node.verdict) return troubles.join(', ') || 'Ready';
  if (node.verdict.standing !== 'excluded') return `✓ ${['should have a Pod', ...troubles].join(', ')}`;
  return `✕ ${[whyExcluded(node), ...troubles].join(', ')}`;
}

/** Empty for a node that should have a Pod. */
export function whyExcluded(node: NodeView): string {
  const causes = [fails(node, 'nodeSelector', 'affinity') && 'not selected', fails(node, 'taints') && 'tainted'];
  return causes.filter(Boolean).join(', ');
}

export function daemonSetTone(view: DiagramView): 'controller' | 'preview' | 'absent' {
  if (view.daemonSet?.counts) return 'controller';
  return view.preview?.daemonSets.some(({ key }) => key === view.daemonSet?.key) ? 'preview' : 'absent';
}

export function previewTone({ outcome }: Preview): 'failing' | 'preview' {
  return outcome === 'refused' || outcome === 'trouble' ? 'failing' : 'preview';
}

/** A Pod that has gone, for the moment in which it fades. */
export function asDeleted(pod: PodView): PodView {
  return { ...pod, status: 'Deleted', state: 'terminating', restarts: 0 };
}

export function podTone(pod: PodView): PodTone {
  return pod.state === 'ready' && pod.old ? 'old' : pod.state;
}

/** The newest Pod speaks for a node that has several. */
export function placementTone(node: NodeView): PodTone {
  const pod = node.pods.at(-1);
  if (pod) return podTone(pod);
  return node.verdict?.standing === 'blocked' ? 'blocked' : 'absent';
}

export function podHeadline(pod: PodView): string {
  return `${POD_MARKS[podTone(pod)]} ${pod.status}`;
}

export function revisionText({ revision, old }: PodView): string {
  const age = old ? 'old' : 'current';
  return revision === undefined ? `${age} revision` : `revision ${revision} (${age})`;
}

export function labelText({ key, value }: NodeView['labels'][number]): string {
  return `${key}=${value}`;
}

export function taintText({ key, value, effect }: NodeView['taints'][number]): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}

/** Drops the domain from qualified names: `node-role.kubernetes.io/control-plane` becomes `control-plane`. */
export function withoutDomains(text: string): string {
  return text.replace(/(?<![\w.-])(?:[\w-]+\.)+[\w-]+\//g, '');
}

export function otherPodsText({ otherPods, otherPodCount }: NodeView): string {
  const owners = [...new Set(otherPods.map((pod) => pod.owner))];
  const onlyOwner = owners.length === 1 && otherPods.length === otherPodCount && owners[0] !== 'Pod';
  return onlyOwner ? `${plural(otherPodCount, 'Pod')} of ${owners[0]}` : plural(otherPodCount, 'other Pod');
}

/** From the fullest to the briefest, and at least two. */
export function countWordings(view: DiagramView, simple: boolean): string[] {
  const counts = view.daemonSet?.counts;
  if (!counts)
    return [daemonSetTone(view) === 'preview' ? 'does not exist until you apply' : 'not in the cluster', 'not there'];
  const { desired, current, ready, upToDate, available } = counts;
  if (simple) {
    // The status counts a deleted node's Pod for up to a minute, and a beginner compares the count with the picture.
    const wanted = Math.min(desired, view.nodes.length);
    const running = Math.min(ready, wanted);
    return [`${running} of ${plural(wanted, 'Pod')} ready`, `${running} of ${wanted} ready`];
  }
  return [
    `desired ${desired} · current ${current} · ready ${ready} · up-to-date ${upToDate} · available ${available}`,
    `desired ${desired} · ready ${ready} · up-to-date ${upToDate}`,
    `desired ${desired} · ready ${ready}`,
  ];
}

export function replicaWordings({ counts }: DeploymentView): string[] {
  if (!counts) return ['not in the cluster', 'not there'];
  return [
    `${counts.ready} of ${plural(counts.replicas, 'replica')} ready`,
    `${counts.ready} of ${counts.replicas} ready`,
  ];
}

/** What Apply would do to the DaemonSet on show, by node name. */
export function previewChanges({ preview, daemonSet }: DiagramView): Map<string, NodeChange> {
  const shown =
    preview?.outcome === 'reverts' ? undefined : preview?.daemonSets.find(({ key }) => key === daemonSet?.key);
  return new Map(shown?.changes.map((change) => [change.node, change]));
}

export function changeText({ action, reason }: NodeChange): string {
  return `Apply ${CHANGES[action].verb}: ${reason}`;
}

/** One sentence for a node's button. */
export function describeNode(node: NodeView, change?: NodeChange): string {
  const pods = node.pods.map((pod) => `${pod.name} ${pod.status}${pod.old ? ' (old)' : ''}`).join(' and ');
  const standing = nodeHeadline(node).replace(/^[✓✕] /, '');
  const beside = node.besidePods && `${plural(node.besidePods.length, 'Pod')} of the Deployment`;
  return [`${node.name}: ${standing}`, pods || 'no Pod', beside, node.verdict?.reason, change && changeText(change)]
    .filter(Boolean)
    .join('; ');
}
