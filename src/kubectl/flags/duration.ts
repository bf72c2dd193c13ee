import { quote } from '../../cluster/go-format';

const UNITS = new Map(Object.entries({ ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, s: 1e3, m: 6e4, h: 36e5 }));
const LONGEST = 2 ** 63 / 1e6;

export class DurationError extends Error {}

/** Reads Go's `1h2m3.5s` as milliseconds. Throws `DurationError` with Go's words. */
export function parseDuration(text: string): number {
  const invalid = new DurationError(`time: invalid duration ${quote(text)}`);
  const unsigned = text.replace(/^[-+]/, '');
  if (unsigned === '0') return 0;
  if (!/^[\d.]/.test(unsigned)) throw invalid;
  let total = 0;
  for (const [, amount = '', unit = ''] of unsigned.matchAll(/(\d+\.?\d*|\.\d*)([^\d.]*)/g)) {
    if (amount === '.') throw invalid;
    if (unit === '') throw new DurationError(`time: missing unit in duration ${quote(text)}`);
    const scale = UNITS.get(unit);
    if (scale === undefined) throw new DurationError(`time: unknown unit ${quote(unit)} in duration ${quote(text)}`);
    total += Number(amount) * scale;
  }
  if (total > LONGEST) throw invalid;
  return text.startsWith('-') ? -total : total;
}

/** As Go prints a duration: `1m30s`, `500ms`, `1h0m0s`. */
export function formatDuration(ms: number): string {
  if (ms < 0) return `-${formatDuration(-ms)}`;
  if (ms > 0 && ms < 1000) return `${ms}ms`;
  const hours = Math.floor(ms / 36e5);
  const minutes = Math.floor(ms / 6e4) % 60;
  return `${hours ? `${hours}h` : ''}${hours || minutes ? `${minutes}m` : ''}${(ms % 6e4) / 1000}s`;
}
