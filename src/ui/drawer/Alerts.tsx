import { ChartLine, ChevronRight, FastForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  seriesName,
  type ActiveAlert,
  type AlertState,
  type MonitoringState,
  type RuleView,
} from '../../protocol/monitoring';
import { plural } from '../../base/plural';
import { Button } from '../controls/Button';
import { attempt } from '../notices';
import { lab, useLab } from '../store';
import { SeriesName } from './SeriesName';
import { runQuery } from './state';
import { duration, timeOfDay, useVirtualTime } from './virtual-time';

const TONES: Record<AlertState, string> = { firing: 'tone-red', pending: 'tone-amber', inactive: 'tone-green' };
const URGENCY = Object.keys(TONES);
const ALERTS_SHOWN = 20;

function Instance({ alert, now }: { alert: ActiveAlert; now: number }): ReactNode {
  const { uid: _uid, ...labels } = alert.labels;
  return (
    <li className={TONES[alert.state]}>
      <SeriesName labels={labels} />
      <span className="alert-time">
        {alert.state === 'firing'
          ? `firing since ${timeOfDay(alert.firesAt)}`
          : `fires in ${duration(alert.firesAt - now)}`}
      </span>
    </li>
  );
}

function Rule({ rule, now }: { rule: RuleView; now: number }): ReactNode {
  const { name, state, alerts, expression } = rule;
  return (
    <li className="rule" aria-label={name}>
      <details>
        <summary>
          <ChevronRight aria-hidden />
          <b>{name}</b> <span className={`drawer-chip ${TONES[state]}`}>{state}</span>
        </summary>
        <p>{rule.summary}</p>
        <pre>{expression}</pre>
        <p className="rule-terms">
          for: {duration(rule.holdFor)} · severity: {rule.severity}
          <Button className="small" label="Graph it" icon={ChartLine} onClick={() => runQuery(expression)} />
        </p>
      </details>
      {alerts.length > 0 && (
        <ul className="rule-alerts">
          {alerts.slice(0, ALERTS_SHOWN).map((alert) => (
            <Instance key={seriesName(alert.labels)} alert={alert} now={now} />
          ))}
          {alerts.length > ALERTS_SHOWN && <li>and {alerts.length - ALERTS_SHOWN} more</li>}
        </ul>
      )}
    </li>
  );
}

function tally({ rules }: MonitoringState): string {
  const alerts = rules.flatMap((rule) => rule.alerts);
  const firing = alerts.filter(({ state }) => state === 'firing').length;
  return alerts.length > 0 ? `${plural(firing, 'alert')} firing, ${alerts.length - firing} pending.` : 'No alerts.';
}

function Skip({ monitoring }: { monitoring: MonitoringState }): ReactNode {
  const [skipping, setSkipping] = useState(false);
  // "Nothing would fire" describes the cluster as it was, so the message is cleared by the next command.
  const lastCommand = useLab(({ transcript }) => transcript.at(-1)?.id ?? -1);
  const [vainAt, setVainAt] = useState<number>();

  async function skip(): Promise<void> {
    setSkipping(true);
    const fired = await lab.skipToAlert().finally(() => setSkipping(false));
    setVainAt(fired ? undefined : lastCommand);
  }

  return (
    <div className="drawer-footer">
      <p role="status">
        {tally(monitoring)} {vainAt === lastCommand && 'As things stand, waiting would make no more fire.'}
      </p>
      <Button
        className="tinted small"
        label="Skip to alert"
        title="Let time pass until the next alert fires"
        icon={FastForward}
        disabled={skipping}
        onClick={() => attempt(skip())}
      />
    </div>
  );
}

export function Alerts(): ReactNode {
  const monitoring = useLab((state) => state.monitoring);
  const now = useVirtualTime(useLab((state) => state.clock!));
  if (!monitoring) return null;
  const rules = monitoring.rules.toSorted((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state));
  return (
    <>
      <ul className="drawer-scroll rules" aria-label="Alerting rules">
        {rules.map((rule) => (
          <Rule key={rule.name} rule={rule} now={now} />
        ))}
      </ul>
      <Skip monitoring={monitoring} />
    </>
  );
}
