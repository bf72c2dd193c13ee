import { create } from 'zustand';
import type { DrawerPane } from '../../protocol/drawer';
import { attempt } from '../notices';
import { lab } from '../store';

interface DrawerState {
  /** Null while the drawer is closed. */
  pane: DrawerPane | null;
  /** The pane that it opens at. */
  last: DrawerPane;
  /** The PromQL that the query pane evaluates. */
  query: string;
}

export const useDrawer = create<DrawerState>(() => ({ pane: null, last: 'timeline', query: '' }));

export function showPane(pane: DrawerPane | null): void {
  useDrawer.setState(({ last }) => ({ pane, last: pane ?? last }));
  attempt(lab.showPane(pane));
}

export function toggleDrawer(): void {
  const { pane, last } = useDrawer.getState();
  showPane(pane ? null : last);
}

export function runQuery(query: string): void {
  useDrawer.setState({ query });
  showPane('query');
}
