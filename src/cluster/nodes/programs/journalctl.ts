import { CommandError, notSimulated } from '../../../sh/errors';
import { downloadedTool } from '../../../sh/tools/load';
import { argsOf, print } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { TIMING } from '../../timing';
import { digestOf } from '../images/reference';
import { locationOf } from '../machine/processes';
import { knownMachine } from '../machine/state';
import { onSystemLog } from '../machine/system-log';
import { noteUnsimulatedSettings } from './journal/config-note';
import { journalOf, lacksBeginning, OUTPUT_PRIORITY, shortLine, type Entry } from './journal/entries';
import { parseQuery, QueryError, type Query } from './journal/query';
import type { ProgramNeeds } from './needs';

type Needs = Pick<ProgramNeeds, 'runtime' | 'world'>;

const OPTIONS =
  "The lab's journalctl takes `-u UNIT`, `-n LINES`, `-g PATTERN`, `--since TIME`, `--until TIME`, `-o cat`, `-f`, `-r`, `-b`, `-p`, `-e` and `-x`.";
const UNITS = ['kubelet', 'containerd'];

function isUnit(given: string, unit: string): boolean {
  const name = given.replace(/\.service$/, '');
  return name.endsWith('*') ? unit.startsWith(name.slice(0, -1)) : name === unit;
}

/** A pattern without capitals matches either case. Nothing can interrupt a match, so the engine must never backtrack. */
async function matcherOf(pattern: string | undefined): Promise<(text: string) => boolean> {
  if (pattern === undefined) return () => true;
  const { RE2JS } = await downloadedTool(import('re2js'));
  try {
    const compiled = RE2JS.compile(pattern, /[A-Z]/.test(pattern) ? 0 : RE2JS.CASE_INSENSITIVE);
    return (text) => compiled.matcher(text).find();
  } catch (error) {
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern)) throw notSimulated('looking ahead, behind or back in a regular expression');
    const why = (error as Error).message.replace(/^error parsing regexp: |: `.*$/gs, '');
    throw new QueryError(`Bad pattern "${pattern}": ${why.replace('closing )', 'closing parenthesis')}`);
  }
}

function chosenBoot(entries: Entry[], offset: number | undefined): number | undefined {
  if (offset === undefined) return undefined;
  const boot = [...new Set(entries.map((entry) => entry.boot))].at(offset - 1);
  if (boot !== undefined || offset === 0) return boot;
  throw new QueryError(
    `Data from the specified boot (${offset > 0 ? '+' : ''}${offset}) is not available: No such boot ID in journal`,
  );
}

function format(node: string, entry: Entry, { explain, hostname, timeFormat }: Query): string {
  if (!timeFormat) return `${entry.message}\n`;
  const [subject, ...body] = (explain && entry.help) || [];
  const help = subject
    ? [`Subject: ${subject}`, 'Defined-By: systemd', 'Support: https://www.debian.org/support', '', ...body]
    : [];
  return shortLine(hostname ? node : '', entry, timeFormat) + help.map((line) => `-- ${line}\n`).join('');
}

function noteGaps({ world }: Needs, proc: Process, { units, priorities: [, greatest] }: Query): void {
  const { node } = locationOf(proc);
  if (units.some((given) => !UNITS.some((unit) => isUnit(given, unit))))
    proc.note("The lab's journal holds only the units `kubelet` and `containerd`.");
  else if (greatest < OUTPUT_PRIORITY)
    proc.note(
      "systemd files all of the kubelet's lines as `info`, so `-p` hides its errors too. To find them, use `-g '^E'`.",
    );
  else if (lacksBeginning(world, node))
    proc.note('Earlier lines are missing, because this cluster came from a link, an import or an older save.');
  noteUnsimulatedSettings(proc, knownMachine(world, node));
}

async function show(needs: Needs, proc: Process, query: Query): Promise<number> {
  const { runtime, world } = needs;
  const { node } = locationOf(proc);
  const {
    units,
    writers,
    since,
    until,
    priorities: [least, greatest],
  } = query;
  const matches = await matcherOf(query.pattern);
  const read = (): Entry[] => journalOf(world, node, runtime.version);
  const boot = chosenBoot(read(), query.boot);
  const isWanted = (entry: Entry): boolean =>
    (units.length === 0 || units.some((given) => isUnit(given, entry.unit))) &&
    (writers.length === 0 || writers.some((name) => entry.writer.startsWith(`${name}[`))) &&
    (boot === undefined || entry.boot === boot) &&
    entry.at >= since &&
    entry.at <= until &&
    entry.priority >= least &&
    entry.priority <= greatest &&
    matches(entry.message);

  let lastBoot: number | undefined;
  const write = (entries: Entry[]): void => {
    for (const entry of entries) {
      if (entry.boot !== (lastBoot ?? entry.boot) && query.timeFormat && !query.quiet)
        print(proc, `-- Boot ${digestOf(`${node} ${entry.boot}`, 32)} --\n`);
      lastBoot = entry.boot;
      print(proc, format(node, entry, query));
    }
  };

  let seen = read().filter(isWanted);
  const shown = seen.slice(Math.max(0, seen.length - query.lines));
  write(query.reverse ? shown.toReversed() : shown);
  if (shown.length === 0 && !query.follow && !query.quiet && query.timeFormat) print(proc, '-- No entries --\n');
  noteGaps(needs, proc, query);
  if (!query.follow) return query.pattern !== undefined && shown.length === 0 ? 1 : 0;

  const identify = ({ at, message }: Entry): string => `${at} ${message}`;
  for (;;) {
    const [known, from] = [new Set(seen.map(identify)), proc.now()];
    const isFailing = knownMachine(world, node).failure?.error !== undefined;
    await proc.waitFor((wake) => onSystemLog(world, node, wake), isFailing ? TIMING.kubeletRestart : undefined);
    seen = read().filter(isWanted);
    write(seen.filter((entry) => entry.at >= from && !known.has(identify(entry))));
  }
}

export async function journalctl(needs: Needs, proc: Process): Promise<number> {
  try {
    return await show(needs, proc, parseQuery(argsOf(proc), proc.now()));
  } catch (error) {
    if (error instanceof CommandError && error.message.startsWith('the option')) proc.note(OPTIONS);
    if (!(error instanceof QueryError)) throw error;
    proc.stderr.write(`${error.message}\n`);
    return 1;
  }
}
