// Figures of the engine alone. Each run is a process of its own.

import { execFileSync } from 'node:child_process';
import type { Cost } from './cases';
import { MB, ms, percentile, print } from './figures';

function measure(name: string, size: number, runs: number): Cost {
  const args = ['scripts/run.mjs', 'scripts/bench/cases.ts', name, String(size)];
  const costs = Array.from(
    { length: runs },
    () => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Cost,
  );
  const median = (part: keyof Cost): number =>
    percentile(
      costs.map((cost) => cost[part]),
      0.5,
    );
  return { time: median('time'), heap: median('heap') };
}

export function benchEngine(): void {
  const [small, large] = [measure('rollout', 30, 3), measure('rollout', 300, 3)];
  for (const [part, unit] of [
    ['time', ms],
    ['heap', MB],
  ] as const) {
    const ratio = large[part] / small[part];
    print(
      `Rollout on 300 nodes: ${part}`,
      `${unit(large[part])} (${ratio.toFixed(1)}×)`,
      `${unit(small[part])} on 30`,
      'at most 12×',
      ratio <= 12,
    );
  }
  const hour = measure('hour', 50, 3);
  print(
    'Skipping an hour on 50 nodes',
    ms(hour.time),
    `${ms(measure('hour', 3, 3).time)} on 3`,
    '1 s',
    hour.time <= 1000,
  );
  const day = measure('day', 2000, 1);
  print(
    'Heap after a day and 2,000 commands',
    MB(day.heap),
    `${MB(measure('day', 0, 1).heap)} at the start`,
    '100 MB',
    day.heap < 100e6,
  );
}
