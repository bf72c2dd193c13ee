// A link carries the present whole, and as much of the past as fits.

import type { Event, KubeObject } from '../../cluster/types';
import type { WorldSnapshot } from '../../cluster/world';
import { RECIPE } from '../../lesson/recipe';
import type { SavedShell } from '../../workstation/saved-shell';

type Tables = WorldSnapshot['tables'];
type Rows = ReadonlyMap<string, unknown>;

const EVENTS = 'objects/Event';
const RECENT_LINES = 5;

const rowsOf = <V>(tables: Tables, name: string): [string, V][] => [...(tables.get(name) ?? [])] as [string, V][];
const replacing = (tables: Tables, changes: Record<string, Iterable<[string, unknown]>>): Tables =>
  new Map([...tables, ...Object.entries(changes).map(([name, rows]): [string, Rows] => [name, new Map(rows)])]);

/**
 * Keeps the directory and plain variables. A function, an alias or a changed PATH would run the sender's text when the
 * recipient types a command.
 */
export function withHarmlessShell(tables: Tables, base: Tables): Tables {
  const [fresh, theirs] = [base, tables].map((each) => each.get('shell')?.get('learner') as SavedShell | undefined);
  if (!fresh) throw new Error('The base has no shell.');
  const { cwd, variables } = theirs ?? fresh;
  const builtIn = new Set(fresh.variables.map(([name]) => name));
  const shell: SavedShell = {
    ...fresh,
    cwd,
    variables: [
      ...fresh.variables.map(([name, variable]): SavedShell['variables'][number] =>
        name === 'PWD' ? [name, { ...variable, value: cwd }] : [name, variable],
      ),
      ...variables.filter(([name]) => !builtIn.has(name) && !/EDITOR|PAGER|DIFF|^(BASH_)?ENV$|^PS\d|PROMPT/.test(name)),
    ],
    history: [],
  };
  return replacing(tables, { shell: [['learner', shell]], [RECIPE]: [] });
}

function withoutTimeline(tables: Tables, base: Tables): Tables {
  const pods = new Set(rowsOf<KubeObject>(tables, 'objects/Pod').map(([, pod]) => pod.metadata.uid));
  return replacing(tables, {
    journal: [],
    'command-marks': [],
    lifetimes: rowsOf(tables, 'lifetimes').filter(([uid]) => pods.has(uid)),
    'metrics/Pod': rowsOf(tables, 'metrics/Pod').filter(([uid]) => pods.has(uid)),
    'event-correlations': rowsOf(base, 'event-correlations'),
  });
}

/** Keeps the latest few about objects that still exist, warnings first, since those explain a fault. */
function withFewEvents(most: number): (tables: Tables, base: Tables) => Tables {
  return (tables, base) => {
    const objects = [...tables.keys()].filter((name) => name.startsWith('objects/'));
    const alive = new Set(
      objects.flatMap((name) => rowsOf<KubeObject>(tables, name).map(([, each]) => each.metadata.uid)),
    );
    const isFree = (key: string): boolean => base.get(EVENTS)?.has(key) === true;
    const weight = ({ type, lastTimestamp, eventTime }: Event): number =>
      Date.parse(lastTimestamp ?? eventTime ?? '') * (type === 'Warning' ? 2 : 1);
    const best = rowsOf<Event>(tables, EVENTS)
      .filter(
        ([key, { involvedObject }]) =>
          !isFree(key) && (involvedObject.kind === 'Node' || alive.has(involvedObject.uid ?? '')),
      )
      .sort(([, a], [, b]) => weight(a) - weight(b))
      .slice(-most);
    const kept = new Set(best.map(([key]) => key));
    const keep = (name: string): [string, unknown][] =>
      rowsOf(tables, name).filter(([key]) => isFree(key) || kept.has(key));
    return replacing(tables, { [EVENTS]: keep(EVENTS), 'event-writes': keep('event-writes') });
  };
}

function withRecentLogs(tables: Tables): Tables {
  const logs = rowsOf<{ full: unknown[][]; open: unknown[] }>(tables, 'logs');
  return replacing(tables, {
    logs: logs.map(([id, { full, open }]) => [id, { full: [], open: [...full.flat(), ...open].slice(-RECENT_LINES) }]),
  });
}

/** Applied one after another until the link is short. */
export const ABRIDGEMENTS: { leavesOut: string; apply(tables: Tables, base: Tables): Tables }[] = [
  { leavesOut: 'the timeline', apply: withoutTimeline },
  { leavesOut: 'older events', apply: withFewEvents(40) },
  { leavesOut: 'older events', apply: withFewEvents(12) },
  { leavesOut: 'older log lines', apply: withRecentLogs },
  { leavesOut: 'older events', apply: withFewEvents(4) },
];
