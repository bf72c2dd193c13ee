export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function medianOf(runs: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < runs) values.push(await measure());
  return percentile(values, 0.5);
}

export const ms = (value: number): string =>
  value < 10_000 ? `${Math.round(value)} ms` : `${(value / 1000).toFixed(1)} s`;
export const kB = (bytes: number): string => `${Math.round(bytes / 1000)} kB`;
export const MB = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** Prints a row of a Markdown table. `met` is undefined where there is no target, or the baseline could not be measured. */
export function print(what: string, figure: string, baseline: string, target: string, met: boolean | undefined): void {
  console.log(`| ${what} | ${figure} | ${baseline} | ${target} | ${met === undefined ? '' : met ? 'yes' : 'NO'} |`);
}

export function printSpeedUp(what: string, lab: number, real: number | undefined, times: number): void {
  if (real === undefined) print(what, ms(lab), 'no real cluster at hand', `${times}× faster`, undefined);
  else
    print(
      what,
      `${ms(lab)} (${Math.floor(real / lab)}×)`,
      `${ms(real)} on a real cluster`,
      `${times}× faster`,
      real / lab >= times,
    );
}
