import './drawer.css';
import { X } from 'lucide-react';
import type { ComponentType, KeyboardEvent, ReactNode } from 'react';
import type { DrawerPane } from '../../protocol/state';
import { Button } from '../controls/Button';
import { useLab } from '../store';
import { Alerts } from './Alerts';
import { Coverage } from './Coverage';
import { Feed } from './Feed';
import { Query } from './query/Query';
import { showPane, useDrawer } from './state';
import { Timeline } from './timeline/Timeline';

const PANES: Record<DrawerPane, { title: string; Content: ComponentType }> = {
  timeline: { title: 'Timeline', Content: Timeline },
  feed: { title: 'Feed', Content: Feed },
  coverage: { title: 'Coverage', Content: Coverage },
  alerts: { title: 'Alerts', Content: Alerts },
  query: { title: 'Query', Content: Query },
};
const ORDER = Object.keys(PANES) as DrawerPane[];
const PANEL_ID = 'drawer-panel';

function AlertCount(): ReactNode {
  const alerts = useLab(({ monitoring }) => monitoring)?.rules.flatMap((rule) => rule.alerts) ?? [];
  if (alerts.length === 0) return null;
  const firing = alerts.some(({ state }) => state === 'firing');
  return (
    <span className={`drawer-chip ${firing ? 'tone-red' : 'tone-amber'}`} aria-hidden>
      {alerts.length}
    </span>
  );
}

function Tabs({ current }: { current: DrawerPane }): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    const at = ORDER.indexOf(current);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    const index = (target + ORDER.length) % ORDER.length;
    showPane(ORDER[index]!);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  return (
    <div className="drawer-tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {ORDER.map((pane) => (
        <button
          key={pane}
          type="button"
          role="tab"
          aria-selected={pane === current}
          aria-controls={PANEL_ID}
          tabIndex={pane === current ? 0 : -1}
          onClick={() => showPane(pane)}
        >
          {PANES[pane].title}
          {pane === 'alerts' && <AlertCount />}
        </button>
      ))}
    </div>
  );
}

export default function Drawer(): ReactNode {
  const pane = useDrawer((drawer) => drawer.pane ?? drawer.last);
  const { title, Content } = PANES[pane];
  return (
    <section className="pane drawer" aria-label="Monitoring">
      <div className="pane-bar">
        <Tabs current={pane} />
        <Button className="quiet small" label="Close" icon={X} iconOnly onClick={() => showPane(null)} />
      </div>
      <div id={PANEL_ID} className="drawer-panel" role="tabpanel" aria-label={title}>
        <Content />
      </div>
    </section>
  );
}
