// Nodes by pool and by cause, and the words for them that the page and `lab preview` share.

import type { SnippetChange } from './file-analysis';

/** Nodes that lack a ready Pod for one reason. */
export interface Gap {
  /** `excluded`: the DaemonSet wants no Pod there. `blocked`: something is in the way. `waiting`: time may mend it. */
  kind: 'excluded' | 'blocked' | 'waiting';
  reason: string;
  nodes: string[];
}

export interface NodeGroup {
  name: string;
  nodes: string[];
  /** How many of the nodes have a ready Pod. */
  ready: number;
  /** The largest first. */
  gaps: Gap[];
}

export interface Grouping {
  by: 'pool' | 'zone' | 'role';
  /** The largest first. */
  groups: NodeGroup[];
}

/** The gaps of all groups that have one reason. */
export interface Cause extends Gap {
  groups: string[];
}

/** A change that was seen to close a gap on a copy of the cluster. */
export interface Remedy {
  /** Such as "Tolerate `dedicated=gpu:NoSchedule`". */
  title: string;
  /** What it did on the copy, in sentences. */
  effect: string;
  /** The nodes of the gap that got a ready Pod. */
  nodes: string[];
  /** A strategic merge patch of the DaemonSet, as YAML. */
  patch: string;
  /** Makes the change to the DaemonSet in the cluster. A remedy for a forecast has none. */
  command?: string;
  /** The file in the editor with the change, if it holds the DaemonSet. */
  file?: { name: string } & Exclude<SnippetChange, { refusal: string }>;
}

/** Whether a gap is one of the cluster as it is, or as Apply would leave it. */
export type GapSource = 'cluster' | 'file';

/** So few nodes are read one by one. */
export const MOST_UNGROUPED = 3;

/** Each cause costs several runs on a copy, so remedies are sought only for the largest. */
const MOST_CAUSES = 6;

export const STAND_INS =
  'Images are stand-ins here, so a release that crashes is not foreseen. A real one may also take longer to pull, start and stop.';

export const nodeCount = ({ groups }: Grouping): number => groups.reduce((sum, { nodes }) => sum + nodes.length, 0);

export const readyCount = ({ groups }: Grouping): number => groups.reduce((sum, { ready }) => sum + ready, 0);

/** A reason with a taint known by its key alone, and `backticks` round keys and labels. */
export function inBrief(reason: string): string {
  return reason
    .replace(/taint ([^\s=:]+)\S* is not tolerated/, 'taint `$1` is not tolerated')
    .replace(/(?<=(?:needs|has) )[^\s,`]+=[^\s,`]*/g, '`$&`');
}

/** Such as `2: starting`. A group's only gap needs no count. */
export function gapLines({ gaps }: NodeGroup): string[] {
  return gaps.map(({ reason, nodes }) => (gaps.length > 1 ? `${nodes.length}: ` : '') + inBrief(reason));
}

export const OLD_POD_STAYS = 'the old Pod stays';

/** A node that keeps its old Pod still has an agent, so there the count says that it is of updated ones. */
export function countOf({ ready, nodes, gaps }: NodeGroup): string {
  return `${ready} of ${nodes.length}${gaps.some(({ reason }) => reason.startsWith(OLD_POD_STAYS)) ? ' updated' : ''}`;
}

/** Such as "gpu 0 of 6, taint `dedicated` is not tolerated". */
export function groupLine(group: NodeGroup): string {
  const gaps = gapLines(group).join('; ');
  return `${group.name} ${countOf(group)}${group.gaps.length > 1 ? ` (${gaps})` : gaps && `, ${gaps}`}`;
}

/** The causes that waiting will not mend, the largest first. */
export function lastingCauses({ groups }: Grouping): Cause[] {
  const causes = new Map<string, Cause>();
  for (const { name, gaps } of groups)
    for (const { kind, reason, nodes } of gaps) {
      if (kind === 'waiting') continue;
      const known = causes.get(reason) ?? { nodes: [], groups: [] };
      causes.set(reason, { kind, reason, nodes: [...known.nodes, ...nodes], groups: [...known.groups, name] });
    }
  return [...causes.values()].sort((a, b) => b.nodes.length - a.nodes.length).slice(0, MOST_CAUSES);
}

/** Such as `To cover 6 nodes of gpu`, for the remedy with this index among the cause's. */
export function remedyHeading({ nodes, groups }: Cause, index = 0): string {
  const names = groups.length > 3 ? `${groups.length} groups` : new Intl.ListFormat('en-GB').format(groups);
  return `${index > 0 ? 'Or, to' : 'To'} cover ${nodes.length} ${nodes.length === 1 ? 'node' : 'nodes'} of ${names}`;
}
