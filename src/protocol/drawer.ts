import type { CoverageView } from './coverage';
import type { FeedEntry, TimelineView } from './time';

/** What the worker works out for the drawer. Each part is absent unless the open pane needs it. */
export interface DrawerData {
  timeline?: TimelineView;
  /** The latest entries, oldest first. Empty while the diagram is concealed. */
  feed?: FeedEntry[];
  coverage?: CoverageView;
}

/** The drawer's panes, in the order of their tabs. A lesson's `drawer` setting takes these keys. */
export const DRAWER_PANES = {
  timeline: { title: 'Timeline', needs: ['timeline', 'feed'] },
  feed: { title: 'Feed', needs: ['feed'] },
  coverage: { title: 'Coverage', needs: ['coverage'] },
  alerts: { title: 'Alerts', needs: [] },
  query: { title: 'Query', needs: [] },
} satisfies Record<string, { title: string; needs: (keyof DrawerData)[] }>;

export type DrawerPane = keyof typeof DRAWER_PANES;

export const DRAWER_PANE_NAMES = Object.keys(DRAWER_PANES) as DrawerPane[];
