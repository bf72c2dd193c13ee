// The verdicts on many nodes, by pool and by cause.

import type { Node } from '../cluster/types';
import type { Verdict } from '../protocol/diagram';
import type { Gap, Grouping } from '../protocol/groups';
import { podState } from './nodes';
import type { Pools } from './pools';
import type { Subject } from './subject';
import { leadingPod } from './verdict';

/** Why one node has no ready Pod. */
export type Lack = Omit<Gap, 'nodes'>;

/** Undefined for a node with a ready Pod. */
export function lackOn(subject: Subject, node: Node, verdict: Verdict): Lack | undefined {
  const leading = leadingPod(subject, node);
  const pods = subject.pods.get(node.metadata.name) ?? [];
  if (pods.some((pod) => podState(pod, pod === leading ? verdict : undefined) === 'ready')) return undefined;
  const { standing, reason = 'its Pod is not ready' } = verdict;
  return { kind: standing === 'eligible' ? 'waiting' : standing, reason };
}

/** A reason without what is particular to its node. */
export function inGeneral(reason: string): string {
  return reason
    .replace(/, and \S+ of \S+ is free/g, ', which is more than is free')
    .replace(/ is taken by \S+/, ' is taken')
    .replace(/ but has (no label )?[^\s,]+/g, '')
    .replace(/would be \d+, above/, 'would be above');
}

/** Items whose reasons differ only in what is particular to a node, with the most exact reason that is true of all. */
export function byCause<T extends { reason: string }>(items: T[]): { reason: string; items: T[] }[] {
  const causes = new Map<string, T[]>();
  for (const item of items) {
    const general = inGeneral(item.reason);
    if (!causes.has(general)) causes.set(general, []);
    causes.get(general)?.push(item);
  }
  return [...causes].map(([general, alike]) => {
    const [exact = general, other] = new Set(alike.map(({ reason }) => reason));
    return { reason: other === undefined ? exact : general, items: alike };
  });
}

/** `lacks` is by node name. */
export function groupingOf({ by, pools }: Pools, lacks: ReadonlyMap<string, Lack | undefined>): Grouping {
  const groups = pools.map(({ name, nodes }) => {
    const lacking = nodes.flatMap((node) => {
      const lack = lacks.get(node);
      return lack ? { node, ...lack } : [];
    });
    const gaps = byCause(lacking)
      .map(({ reason, items }): Gap => ({ kind: items[0]!.kind, reason, nodes: items.map(({ node }) => node) }))
      .sort((a, b) => b.nodes.length - a.nodes.length);
    return { name, nodes, ready: nodes.length - lacking.length, gaps };
  });
  return { by, groups };
}

/** For a DaemonSet that is not there, which has neither Pods nor reasons. */
export function emptyGrouping({ by, pools }: Pools): Grouping {
  return { by, groups: pools.map((pool) => ({ ...pool, ready: 0, gaps: [] })) };
}
