import './drawer.css';
import { X } from 'lucide-react';
import type { ComponentType, KeyboardEvent, ReactNode } from 'react';
import { DRAWER_PANE_NAMES, DRAWER_PANES, type DrawerPane } from '../../protocol/drawer';
import { Button } from '../controls/Button';
import { useLab } from '../store';
import { Alerts } from './Alerts';
import { Coverage } from './Coverage';
import { Feed } from './Feed';
import { Query } from './query/Query';
import { showPane, useDrawer } from './state';
import { Timeline } from './timeline/Timeline';

/** `Badge` follows the title in the pane's tab. */
const COMPONENTS: Record<DrawerPane, { Content: ComponentType; Badge?: ComponentType }> = {
  timeline: { Content: Timeline },
  feed: { Content: Feed },
  coverage: { Content: Coverage },
  alerts: { Content: Alerts, Badge: AlertCount },
  query: { Content: Query },
};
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

function TabTitle({ pane }: { pane: DrawerPane }): ReactNode {
  const { Badge } = COMPONENTS[pane];
  return (
    <>
      {DRAWER_PANES[pane].title}
      {Badge && <Badge />}
    </>
  );
}

function Tabs({ current }: { current: DrawerPane }): ReactNode {
  function onKeyDown(event: KeyboardEvent): void {
    const at = DRAWER_PANE_NAMES.indexOf(current);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    const index = (target + DRAWER_PANE_NAMES.length) % DRAWER_PANE_NAMES.length;
    showPane(DRAWER_PANE_NAMES[index]!);
    event.currentTarget.querySelectorAll('button')[index]?.focus();
  }

  return (
    <div className="drawer-tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {DRAWER_PANE_NAMES.map((pane) => (
        <button
          key={pane}
          type="button"
          role="tab"
          aria-selected={pane === current}
          aria-controls={PANEL_ID}
          tabIndex={pane === current ? 0 : -1}
          onClick={() => showPane(pane)}
        >
          <TabTitle pane={pane} />
        </button>
      ))}
    </div>
  );
}

export default function Drawer(): ReactNode {
  const pane = useDrawer((drawer) => drawer.pane ?? drawer.last);
  const { Content } = COMPONENTS[pane];
  return (
    <section className="pane drawer" aria-label="Monitoring">
      <div className="pane-bar">
        <Tabs current={pane} />
        <Button className="quiet small" label="Close" icon={X} iconOnly onClick={() => showPane(null)} />
      </div>
      <div id={PANEL_ID} className="drawer-panel" role="tabpanel" aria-label={DRAWER_PANES[pane].title}>
        <Content />
      </div>
    </section>
  );
}
