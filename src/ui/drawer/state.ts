import { create } from 'zustand';
import type { DrawerPane } from '../../protocol/drawer';
import type { GraphRange } from '../../protocol/monitoring';
import { attempt } from '../notices';
import { lab } from '../store';

interface DrawerState {
  /** Null while the drawer is closed. */
  pane: DrawerPane | null;
  /** The pane that it opens at. */
  last: DrawerPane;
  /** The PromQL that the query pane evaluates. */
  query: string;
  range: GraphRange;
}

export const useDrawer = create<DrawerState>(() => ({ pane: null, last: 'timeline', query: '', range: 'changes' }));

export function showPane(pane: DrawerPane | null): void {
  useDrawer.setState(({ last }) => ({ pane, last: pane ?? last }));
  attempt(lab.showPane(pane));
}

export function toggleDrawer(): void {
  const { pane, last } = useDrawer.getState();
  showPane(pane ? null : last);
}

/** For a query that a step or a rule points at. Its graph must hold the change, whatever range was chosen before. */
export function runQuery(query: string): void {
  useDrawer.setState({ query, range: 'changes' });
  showPane('query');
}
