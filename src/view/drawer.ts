import type { Cluster } from '../cluster/cluster';
import { DRAWER_PANES, type DrawerData, type DrawerPane } from '../protocol/drawer';
import { coverageView } from './coverage';
import { timelineView } from './timeline';

const FEED_LENGTH = 300;

interface DrawerInput {
  cluster: Cluster;
  /** The DaemonSet in the diagram, as `namespace/name`. */
  follow: string | undefined;
  /** The earliest time that the learner can go back to. */
  start: number;
  /** Leave out whatever would give the step's answer away. */
  conceal: boolean;
}

const PARTS: { [Part in keyof Required<DrawerData>]: (input: DrawerInput) => DrawerData[Part] } = {
  timeline: ({ cluster, follow, start }) => timelineView(cluster, follow, start),
  feed: ({ cluster, conceal }) => (conceal ? [] : cluster.journal.entries().slice(-FEED_LENGTH)),
  coverage: ({ cluster, conceal }) => coverageView(cluster, { conceal }),
};

/** The parts that the open pane needs. The others are set to undefined, so that the page drops its copies. */
export function drawerData(pane: DrawerPane | null, input: DrawerInput): DrawerData {
  const needed: string[] = pane ? DRAWER_PANES[pane].needs : [];
  return Object.fromEntries(
    Object.entries(PARTS).map(([part, build]) => [part, needed.includes(part) ? build(input) : undefined]),
  );
}
