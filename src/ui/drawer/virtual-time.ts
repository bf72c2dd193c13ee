import { useEffect, useState } from 'react';
import type { ClockState } from '../../protocol/state';

const SHORTEST_TICK_MS = 100;

/** An idle cluster sends nothing, so the time runs on from the last reading. */
export function useVirtualTime(clock: ClockState): number {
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

/** As the header's clock shows it, in UTC. */
export function timeOfDay(time: number): string {
  return new Date(time).toISOString().slice(11, 19);
}

/** Such as `14m 30s`: the two largest units, as PromQL spells them. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [`${hours}h`, `${minutes}m`] : [`${minutes}m`, `${seconds % 60}s`];
  return parts.filter((part) => !part.startsWith('0')).join(' ') || '0s';
}
