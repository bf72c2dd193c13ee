import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ClockState } from '../../protocol/state';
import { ActionButton } from '../controls/ActionButton';
import { timeOfDay, useVirtualTime } from '../drawer/virtual-time';
import { setPace, usePace } from '../pace';
import { useLab } from '../store';

const SPEEDS = [1, 2, 5, 10, 30, 60];

function Reading({ clock }: { clock: ClockState }): ReactNode {
  const now = useVirtualTime(clock);
  const past = clock.scrubbedTo !== undefined;
  return (
    <div
      className="clock-reading"
      role="timer"
      aria-label="Cluster time"
      title="The cluster’s own time (UTC), and its speed"
    >
      {timeOfDay(clock.scrubbedTo ?? now)}{' '}
      <span className="clock-speed" data-fast={clock.speed > 1 || past}>
        {past ? 'Past' : clock.speed === 0 ? 'Paused' : `${Math.round(clock.speed)}×`}
      </span>
    </div>
  );
}

function SpeedPicker(): ReactNode {
  return (
    <select
      className="header-select"
      aria-label="Speed"
      title="Auto is 1×, and faster while a command waits"
      value={usePace()}
      onChange={({ target: { value } }) => setPace(value === 'auto' ? value : Number(value))}
    >
      <option value="auto">Auto</option>
      {SPEEDS.map((speed) => (
        <option key={speed} value={speed}>
          {speed}×
        </option>
      ))}
    </select>
  );
}

export function PauseButton({
  className = 'quiet small',
  iconOnly = true,
}: {
  className?: string;
  iconOnly?: boolean;
}): ReactNode {
  const paused = useLab(({ clock }) => clock?.pace === 'paused');
  return (
    <ActionButton
      action="togglePause"
      className={className}
      iconOnly={iconOnly}
      {...(paused && { label: 'Resume', icon: Play })}
    />
  );
}

export function Clock(): ReactNode {
  const clock = useLab((state) => (state.status === 'failed' ? null : state.clock));
  if (!clock) return null;
  return (
    <>
      {clock.underWay && <ActionButton action="skipWait" className="tinted skip-wait" />}
      <div className="clock">
        <Reading clock={clock} />
        <PauseButton />
        <ActionButton action="stepToNextEvent" className="quiet small" iconOnly />
        <SpeedPicker />
      </div>
    </>
  );
}
