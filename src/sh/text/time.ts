import { own } from '../../base/json';

const DAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAY_MS = 86_400_000;

const SHORTHANDS: Record<string, string> = {
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
  R: '%H:%M',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  r: '%I:%M:%S %p',
  c: '%a %b %e %H:%M:%S %Y',
};

/** A number comes with its width and what it is padded with. */
const FIELDS: Record<string, (date: Date) => string | undefined | [number, number, string?]> = {
  Y: (date) => [date.getUTCFullYear(), 4],
  y: (date) => [date.getUTCFullYear() % 100, 2],
  C: (date) => [Math.floor(date.getUTCFullYear() / 100), 2],
  m: (date) => [date.getUTCMonth() + 1, 2],
  d: (date) => [date.getUTCDate(), 2],
  e: (date) => [date.getUTCDate(), 2, ' '],
  j: (date) => [Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 0)) / DAY_MS), 3],
  H: (date) => [date.getUTCHours(), 2],
  k: (date) => [date.getUTCHours(), 2, ' '],
  I: (date) => [date.getUTCHours() % 12 || 12, 2],
  l: (date) => [date.getUTCHours() % 12 || 12, 2, ' '],
  M: (date) => [date.getUTCMinutes(), 2],
  S: (date) => [date.getUTCSeconds(), 2],
  s: (date) => [Math.floor(date.getTime() / 1000), 1],
  N: (date) => [date.getUTCMilliseconds() * 1e6, 9],
  u: (date) => [date.getUTCDay() || 7, 1],
  w: (date) => [date.getUTCDay(), 1],
  p: (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM'),
  A: (date) => DAYS[date.getUTCDay()],
  a: (date) => DAYS[date.getUTCDay()]?.slice(0, 3),
  B: (date) => MONTHS[date.getUTCMonth()],
  b: (date) => MONTHS[date.getUTCMonth()]?.slice(0, 3),
  h: (date) => MONTHS[date.getUTCMonth()]?.slice(0, 3),
  Z: () => 'UTC',
  z: () => '+0000',
  ':z': () => '+00:00',
  n: () => '\n',
  t: () => '\t',
  '%': () => '%',
};

/** Every machine in the lab keeps UTC. */
export function strftime(format: string, time: number): string {
  const date = new Date(time);
  return format.replace(/%([-_0^]?)(\d?)(:z|.)/g, (whole, flag: string, digits: string, letter: string) => {
    const shorthand = own(SHORTHANDS, letter);
    if (shorthand) return strftime(shorthand, time);
    const field = own(FIELDS, letter)?.(date) ?? whole;
    if (typeof field === 'string') return flag === '^' ? field.toUpperCase() : field;
    const [value, width, padding = '0'] = field;
    const text = String(value).padStart(flag === '-' ? 0 : width, flag === '_' ? ' ' : flag === '0' ? '0' : padding);
    return letter === 'N' && digits ? text.slice(0, Number(digits)) : text;
  });
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS };

/** Reads `1.5`, `2m` or `infinity`, as `sleep` and `timeout` do, in milliseconds. */
export function parseInterval(text: string): number | undefined {
  if (/^inf(inity)?$/i.test(text)) return Infinity;
  const [, amount, unit] = /^((?:\d+\.?\d*|\.\d+)(?:e\d+)?)([smhd]?)$/.exec(text) ?? [];
  if (amount === undefined) return undefined;
  const ms = Number(amount) * (UNIT_MS[unit || 's'] ?? 0);
  // Past a century, the clock would leave the range that dates can show.
  return ms > 36_500 * DAY_MS ? Infinity : ms;
}

/** Reads what `date -d` is usually given: `@seconds`, an ISO date, `yesterday`, `5 minutes ago`. */
export function parseDate(text: string, now: number): number | undefined {
  let offset = 0;
  const base = text
    .replace('yesterday', '-1 day')
    .replace('tomorrow', '1 day')
    .replace(/([-+]?) ?\b(\d+) ?(sec|second|min|minute|hour|day|week)s?\b( ago)?/g, (...match: string[]) => {
      const [, sign, amount, unit = '', ago] = match;
      offset += Number(`${sign}${amount}`) * (UNIT_MS[unit.charAt(0)] ?? 0) * (ago ? -1 : 1);
      return '';
    })
    .trim();
  const iso = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(?:UTC|(Z|[-+]\d\d:?\d\d))?$/.exec(base);
  let time = NaN;
  if (/^(now|today|)$/.test(base)) time = now;
  else if (/^@-?\d+(\.\d+)?$/.test(base)) time = Number(base.slice(1)) * 1000;
  else if (iso) time = Date.parse(`${iso[1]}T${iso[2] ?? '00:00'}${iso[3] ?? 'Z'}`);
  else if (/ (UTC|GMT) ?\d*$/.test(base)) time = Date.parse(base);
  return Number.isNaN(new Date(time + offset).getTime()) ? undefined : time + offset;
}
