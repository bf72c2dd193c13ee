// From the facts of a node's system log to the entries of its journal.

import { strftime } from '../../../../sh/text/time';
import { TIMING } from '../../../timing';
import type { World } from '../../../world';
import { settingsOf } from '../../machine/kubelet-config';
import { knownMachine, type MachineState } from '../../machine/state';
import { isServiceFact, readSystemLog } from '../../machine/system-log';
import type { Line, Unit } from './lines';
import { BOOT, failureLines, SKIP, startLines, STOP, STOPPED } from './service-lines';
import { workLines } from './work-lines';

export interface Entry {
  at: number;
  /** When the machine was switched on. */
  boot: number;
  unit: Unit;
  /** Such as `kubelet[212]`. */
  writer: string;
  priority: number;
  message: string;
  help?: string[];
}

interface Occurrence {
  at: number;
  fact: string;
  details: string[];
}

/** systemd gives this priority to all that a service prints, errors too. */
export const OUTPUT_PRIORITY = 6;
export const CONTAINERD_PID = 104;
/** Of a kubelet that keeps failing, the first start and this many of the last are shown. */
const FAILURES_SHOWN = 30;

/** Process IDs rise with the time since the machine was made. */
export const pidAt = ({ createdAt }: MachineState, at: number): number =>
  200 + (Math.floor(Math.max(0, at - createdAt) / 100) % 4_000_000);

/** When systemd last started a kubelet that first failed at `since`. */
export const lastRestart = (since: number, now: number): number => now - ((now - since) % TIMING.kubeletRestart);

/** Whether the log begins later than the kubelet's present state did, as it does after a link or an import. */
export const lacksBeginning = (world: World, node: string): boolean =>
  !readSystemLog(world, node).some(({ fact }) => isServiceFact(fact));

function presentState(machine: MachineState): Occurrence {
  const { failure, running, since } = machine;
  const { staticPodPath, verbosity } = settingsOf(machine);
  if (failure?.error) return { at: failure.at, fact: 'failed', details: [failure.error] };
  if (failure) return { at: failure.at, fact: 'skipped', details: [] };
  return { at: since, fact: running ? 'started' : 'stopped', details: [String(verbosity), staticPodPath] };
}

function occurrencesOn(world: World, machine: MachineState): Occurrence[] {
  const stored = readSystemLog(world, machine.name).flatMap(({ times, ...rest }) =>
    times.map((at) => ({ at, ...rest })),
  );
  const all = lacksBeginning(world, machine.name) ? [presentState(machine), ...stored] : stored;
  return all.sort((a, b) => a.at - b.at);
}

function entryOf(line: Line, at: number, boot: number, pid: number): Entry {
  if (line.from === 'systemd') {
    const { unit, priority, text: message, help } = line;
    return { at, boot, unit, writer: 'systemd[1]', priority, message, help };
  }
  const common = { at, boot, unit: line.from, priority: OUTPUT_PRIORITY };
  if (line.from === 'containerd')
    return {
      ...common,
      writer: `containerd[${CONTAINERD_PID}]`,
      message: `time="${strftime('%FT%T.%NZ', at)}" ${line.text}`,
    };
  const header = `${line.severity}${strftime('%m%d %T.%6N', at)} ${String(pid).padStart(7)} ${line.source}]`;
  return { ...common, writer: `kubelet[${pid}]`, message: `${header} ${line.text}` };
}

/** Oldest first. A kubelet that keeps failing costs the cluster no work: its restarts are worked out here. */
export function journalOf(world: World, node: string, runtimeVersion: string): Entry[] {
  const machine = knownMachine(world, node);
  const occurrences = occurrencesOn(world, machine);
  const entries: Entry[] = [];
  let [boot, startedAt, verbosity, state] = [machine.createdAt, machine.createdAt, 2, 'started'];
  const write = (at: number, lines: Line[]): void => {
    for (const line of lines) {
      if (line.from === 'kubelet' && line.level > verbosity) continue;
      const entry = entryOf(line, at, at >= machine.switchedAt ? machine.switchedAt : boot, pidAt(machine, startedAt));
      for (const message of entry.message.split('\n')) entries.push({ ...entry, message });
    }
  };

  for (const [index, { at, fact, details }] of occurrences.entries()) {
    const [first = '', path = '', isKnown] = details;
    if (!isServiceFact(fact)) {
      if (state === 'started') write(at, workLines({ node, at, startedAt }, fact, details));
      continue;
    }
    if (fact === 'booted') write((boot = at), BOOT);
    else if (fact === 'stopped') write(at, state === 'failed' ? [STOPPED] : STOP);
    else if (fact === 'skipped') write(at, [SKIP]);
    else if (fact === 'started') {
      [startedAt, verbosity] = [at, Number(first)];
      write(at, startLines(node, runtimeVersion.replace('containerd://', 'v'), path, Boolean(isKnown)));
    } else if (fact === 'failed') {
      const next = occurrences.slice(index + 1).find((each) => isServiceFact(each.fact));
      const last = Math.max(0, Math.floor(((next ? next.at - 1 : world.now) - at) / TIMING.kubeletRestart));
      for (let turn = 0; turn <= last; turn = Math.max(turn + 1, last - FAILURES_SHOWN)) {
        startedAt = at + turn * TIMING.kubeletRestart;
        write(startedAt, failureLines(first, turn));
      }
    }
    state = fact;
  }
  return entries;
}

export function shortLine(host: string, { at, writer, message }: Entry, time = '%b %d %T'): string {
  return `${strftime(time, at)} ${host && `${host} `}${writer}: ${message}\n`;
}
