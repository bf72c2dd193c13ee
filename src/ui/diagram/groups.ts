// The diagram's nodes by pool, and the words for the whole.
import { plural } from '../../base/plural';
import type { DiagramView, NodeView } from '../../protocol/diagram';
import { MOST_UNGROUPED, nodeCount, readyCount, type Grouping, type NodeGroup } from '../../protocol/groups';

/** The smallest first: a small pool is most often the odd one out, and must not be scrolled out of sight. */
export function nodesByGroup({ nodes, grouping }: DiagramView): { group?: NodeGroup; nodes: NodeView[] }[] {
  if (!grouping) return [{ nodes }];
  const byName = new Map(nodes.map((node) => [node.name, node]));
  return grouping.groups
    .toSorted((a, b) => a.nodes.length - b.nodes.length)
    .map((group) => ({ group, nodes: group.nodes.flatMap((name) => byName.get(name) ?? []) }));
}

/** Of the DaemonSet on show, if it is in the cluster and its reasons are not hidden. */
export function verdictGrouping({ daemonSet, grouping }: DiagramView): Grouping | undefined {
  return daemonSet?.counts && grouping;
}

/** Of the DaemonSet on show, as Apply would leave it. */
export function forecastGrouping({ daemonSet, preview }: DiagramView): Grouping | undefined {
  return preview?.daemonSets.find(({ key }) => key === daemonSet?.key)?.grouping;
}

export const isWorthGrouping = ({ nodes }: DiagramView): boolean => nodes.length > MOST_UNGROUPED;

export function groupTone({ ready, nodes, gaps }: NodeGroup): 'ready' | 'failing' | 'starting' | 'absent' {
  if (ready === nodes.length) return 'ready';
  if (gaps.some(({ kind }) => kind === 'blocked')) return 'failing';
  return gaps.some(({ kind }) => kind === 'waiting') ? 'starting' : 'absent';
}

/** Such as `Ready on 39 of 50 nodes, with gaps in gpu.` */
export function coverageSentence(grouping: Grouping): string {
  const ready = readyCount(grouping);
  const lasting = grouping.groups.filter(({ gaps }) => gaps.some(({ kind }) => kind !== 'waiting'));
  const names = lasting.map(({ name }) => name);
  const where = names.length > 3 ? `${names.length} ${grouping.by}s` : new Intl.ListFormat('en-GB').format(names);
  const isTelling = ready > 0 && names.length > 0 && grouping.groups.length > 1;
  return `Ready on ${ready} of ${plural(nodeCount(grouping), 'node')}${isTelling ? `, with gaps in ${where}` : ''}.`;
}
