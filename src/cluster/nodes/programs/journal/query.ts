// Reads journalctl's command line.

import { own } from '../../../../base/json';
import { CommandError, notSimulated } from '../../../../sh/errors';
import { parseOptions } from '../../../../sh/text/options';
import { parseDate, parseInterval, strftime } from '../../../../sh/text/time';

/** journalctl prints these without its name. */
export class QueryError extends Error {}

export interface Query {
  units: string[];
  writers: string[];
  lines: number;
  since: number;
  until: number;
  /** The least and the greatest number. */
  priorities: [number, number];
  /** 0 is the present one, and -1 the one before. A positive number counts from the first. */
  boot?: number;
  pattern?: string;
  /** Undefined for the messages alone. */
  timeFormat?: string;
  follow: boolean;
  reverse: boolean;
  explain: boolean;
  quiet: boolean;
  hostname: boolean;
}

const PRIORITIES = ['emerg', 'alert', 'crit', 'err', 'warning', 'notice', 'info', 'debug'];
const TIME_FORMATS = {
  short: '%b %d %T',
  'short-precise': '%b %d %T.%6N',
  'short-iso': '%FT%T+0000',
  'short-iso-precise': '%FT%T.%6N+0000',
  'short-full': '%a %F %T UTC',
  'short-unix': '%s.%6N',
};
const OTHER_FORMATS = /^(json(-pretty|-sse|-seq)?|verbose|export|with-unit|short-(monotonic|delta))$/;
const LONG = {
  unit: 'u',
  identifier: 't',
  lines: 'n',
  follow: 'f',
  'pager-end': 'e',
  catalog: 'x',
  reverse: 'r',
  boot: 'b',
  since: 'S',
  until: 'U',
  output: 'o',
  grep: 'g',
  priority: 'p',
  quiet: 'q',
  'no-hostname': 'W',
  // There is no pager, no line is cut, and every node keeps UTC.
  all: 'a',
  full: 'l',
  'no-pager': 'l',
  utc: 'l',
  system: 'l',
};

/** `-n` and `-b` take the next word only if it is a number, so they are given their defaults here. */
function withDefaults(args: readonly string[]): string[] {
  return args.flatMap((arg, index) => {
    const [, letter] = /^-[fexrqal]*([nb])$/.exec(arg) ?? /^--(lines|boot)$/.exec(arg) ?? [];
    if (!letter || /^([-+]?\d+|all)$/.test(args[index + 1] ?? '')) return arg;
    return [arg, letter.startsWith('b') ? '0' : '10'];
  });
}

function parseTime(text: string, now: number): number {
  const today = strftime('%F', now);
  const [, sign, span, ago] = /^([-+]?)((?:\d+ ?[a-z]+ ?)+?)( ago)?$/.exec(text) ?? [];
  let time: number | undefined;
  if (span && (sign || ago)) {
    const parts = [...span.matchAll(/(\d+) ?([a-z]+)/g)].map(([, amount, unit = '']) =>
      /^(s|sec(ond)?s?|m|min(ute)?s?|h|hr|hours?|d|days?)$/.test(unit)
        ? parseInterval(`${amount}${unit.charAt(0)}`)
        : undefined,
    );
    if (parts.every((part) => part !== undefined)) time = now + parts.reduce((a, b) => a + b) * (sign === '+' ? 1 : -1);
    else time = parseDate(text, now);
  } else if (/^(today|yesterday|tomorrow)$/.test(text)) time = parseDate(text, Date.parse(today));
  else if (text && !span) time = parseDate(/^\d\d:\d\d/.test(text) ? `${today} ${text}` : text, now);
  if (time === undefined) throw new QueryError(`Failed to parse timestamp: ${text}`);
  return time;
}

function parsePriorities(text: string): Query['priorities'] {
  const levels = text.split('..').map((name) => {
    const level = /^[0-7]$/.test(name) ? Number(name) : PRIORITIES.indexOf(name);
    if (level < 0) throw new QueryError(`Unknown log level ${name}`);
    return level;
  });
  return [levels.length > 1 ? Math.min(...levels) : 0, Math.max(...levels)];
}

export function parseQuery(args: readonly string[], now: number): Query {
  const { flags, all, operands } = parseOptions(withDefaults(args), 'u:t:n:fexrb:S:U:o:g:p:qalW', { long: LONG });
  const [match] = operands;
  if (match !== undefined)
    throw /^\/|=/.test(match)
      ? notSimulated(`the match ${match}`)
      : new QueryError(`Failed to add match '${match}': Invalid argument`);
  const [follow, reverse] = [flags.has('f'), flags.has('r')];
  if (follow && reverse) throw new QueryError('Please specify either --reverse= or --follow=, not both.');

  const format = flags.get('o') ?? 'short';
  const timeFormat = own(TIME_FORMATS, format);
  if (OTHER_FORMATS.test(format))
    throw new CommandError(`-o ${format} is not simulated in this lab. Try -o short-iso or -o cat.`);
  if (!timeFormat && format !== 'cat') throw new QueryError(`Unknown output format '${format}'.`);

  const lines = flags.get('n') ?? (flags.has('e') ? '1000' : follow && !flags.has('S') ? '10' : 'all');
  if (!/^(\+?\d+|all)$/.test(lines)) throw new QueryError(`Failed to parse lines '${lines}'`);
  const boot = flags.get('b') ?? (flags.has('e') ? '0' : 'all');
  if (!/^([-+]?\d+|all)$/.test(boot)) throw notSimulated('choosing a boot by its ID');
  const timeOf = (letter: string, otherwise: number): number =>
    flags.has(letter) ? parseTime(flags.get(letter) ?? '', now) : otherwise;
  const [since, until] = [timeOf('S', -Infinity), timeOf('U', Infinity)];
  if (since > until) throw new QueryError('--since= must be before --until=.');

  const valuesOf = (wanted: string): string[] => all.flatMap(([letter, value]) => (letter === wanted ? value : []));
  return {
    units: valuesOf('u'),
    writers: valuesOf('t'),
    lines: lines === 'all' ? Infinity : Number(lines),
    since,
    until,
    priorities: parsePriorities(flags.get('p') ?? 'debug'),
    boot: boot === 'all' ? undefined : Number(boot),
    pattern: flags.get('g'),
    timeFormat,
    follow,
    reverse,
    explain: flags.has('x'),
    quiet: flags.has('q'),
    hostname: !flags.has('W'),
  };
}
