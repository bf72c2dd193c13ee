import { Clock3 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ClockState } from '../../protocol/state';
import { ActionButton } from '../controls/ActionButton';
import { useLab } from '../store';

const SHORTEST_TICK_MS = 100;

/** An idle cluster sends nothing, so the time runs on from the last reading. */
function useVirtualTime(clock: ClockState): number {
  const [tick, setTick] = useState({ clock, now: clock.now });
  useEffect(() => {
    if (clock.speed === 0) return;
    const since = performance.now();
    const advance = (): void => setTick({ clock, now: clock.now + (performance.now() - since) * clock.speed });
    const timer = setInterval(advance, Math.max(SHORTEST_TICK_MS, 1000 / clock.speed));
    return () => clearInterval(timer);
  }, [clock]);
  return tick.clock === clock ? tick.now : clock.now;
}

function Reading({ clock }: { clock: ClockState }): ReactNode {
  const time = new Date(useVirtualTime(clock)).toISOString().slice(11, 19);
  return (
    <div className="clock" role="timer" aria-label="Cluster time" title="The cluster’s own time (UTC), and its speed">
      <Clock3 aria-hidden />
      {time}
      <span className="clock-speed" data-fast={clock.speed > 1}>
        {clock.speed === 0 ? 'Paused' : `${Math.round(clock.speed)}×`}
      </span>
    </div>
  );
}

export function Clock(): ReactNode {
  const clock = useLab((state) => (state.status === 'failed' ? null : state.clock));
  if (!clock) return null;
  return (
    <>
      {clock.underWay && <ActionButton action="skipWait" className="tinted" />}
      <Reading clock={clock} />
    </>
  );
}
