import { notSimulated } from '../../../sh/errors';
import { parseOptions } from '../../../sh/text/options';
import { strftime } from '../../../sh/text/time';
import { argsOf, print } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { CONFIG_PATH, settingsOf } from '../machine/kubelet-config';
import { locationOf } from '../machine/processes';
import { knownMachine, type MachineState } from '../machine/state';
import { noteUnsimulatedSettings } from './journal/config-note';
import { CONTAINERD_PID, journalOf, lastRestart, pidAt, shortLine } from './journal/entries';
import type { Unit } from './journal/lines';
import { TITLES } from './journal/service-lines';
import type { ProgramNeeds } from './needs';

type Needs = Pick<ProgramNeeds, 'kubeletService' | 'runs' | 'runtime' | 'world'>;
type Row = [label: string, text: string];

const LONG = { 'no-pager': 'l', full: 'l', lines: 'n', quiet: 'q' };

/** As systemd writes the time that has passed: the longer, the coarser. */
function ago(ms: number): string {
  const [seconds, minutes, hours, days] = [1000, 60_000, 3_600_000, 86_400_000].map((unit) =>
    Math.floor(ms / unit),
  ) as [number, number, number, number];
  if (days >= 2) return `${days} days`;
  if (hours >= 25) return `1 day ${hours - 24}h`;
  if (hours >= 6) return `${hours}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}min`;
  if (minutes >= 5) return `${minutes}min`;
  if (minutes >= 1) return `${minutes}min ${seconds % 60}s`;
  return seconds >= 1 ? `${seconds}s` : `${Math.max(1, Math.floor(ms))}ms`;
}

function stateOf({ running, failure }: MachineState, unit: Unit): 'active' | 'activating' | 'inactive' {
  return running || unit === 'containerd' ? 'active' : failure?.error ? 'activating' : 'inactive';
}

function statusRows(machine: MachineState, unit: Unit, now: number): Row[] {
  const { failure, running, since, switchedAt } = machine;
  const when = (at: number): string => `${strftime('%a %F %T UTC', at)}; ${ago(now - at)} ago`;
  const loaded: Row = ['Loaded:', `loaded (/etc/systemd/system/${unit}.service; enabled; preset: enabled)`];
  if (unit === 'containerd')
    return [
      loaded,
      ['Active:', `active (running) since ${when(switchedAt)}`],
      ['Docs:', 'https://containerd.io'],
      ['Main PID:', `${CONTAINERD_PID} (containerd)`],
    ];
  const opening: Row[] = [
    loaded,
    ['Drop-In:', '/etc/systemd/system/kubelet.service.d'],
    ['', '└─10-kubeadm.conf, 11-kind.conf'],
  ];
  const docs: Row = ['Docs:', 'http://kubernetes.io/docs/'];
  if (running)
    return [
      ...opening,
      ['Active:', `active (running) since ${when(since)}`],
      docs,
      ['Main PID:', `${pidAt(machine, since)} (kubelet)`],
    ];
  if (failure?.error) {
    const at = lastRestart(failure.at, now);
    return [
      ...opening,
      ['Active:', `activating (auto-restart) (Result: exit-code) since ${when(at)}`],
      docs,
      ['Main PID:', `${pidAt(machine, at)} (code=exited, status=1/FAILURE)`],
    ];
  }
  const condition: Row[] = failure
    ? [
        ['Condition:', `start condition failed at ${when(failure.at)}`],
        ['', `└─ ConditionPathExists=${CONFIG_PATH} was not met`],
      ]
    : [];
  return [...opening, ['Active:', `inactive (dead) since ${when(since)}`], ...condition, docs];
}

function status({ runtime, world }: Needs, machine: MachineState, unit: Unit, lines: number): string {
  const rows = statusRows(machine, unit, world.now).map(([label, text]) => `${label.padStart(12)} ${text}\n`);
  const entries = journalOf(world, machine.name, runtime.version).filter(
    (entry) => entry.unit === unit && entry.boot === machine.switchedAt,
  );
  const last = entries.slice(Math.max(0, entries.length - lines)).map((entry) => shortLine(machine.name, entry));
  const mark = stateOf(machine, unit) === 'inactive' ? '○' : '●';
  return `${mark} ${TITLES[unit]}\n${rows.join('')}${last.length > 0 ? '\n' : ''}${last.join('')}`;
}

function noteExcessPods({ runs }: Needs, proc: Process, machine: MachineState): void {
  const { maxPods = Infinity } = settingsOf(machine);
  if (machine.running && runs.on(machine.name).filter(({ ending }) => !ending).length > maxPods)
    proc.note(
      'The node has more Pods than `maxPods`. A real kubelet would now reject the rest of them. Here they stay, and only new Pods are held to the limit.',
    );
}

/** It starts and stops the kubelet, and also reports on containerd. */
export function systemctl(needs: Needs, proc: Process): number {
  const { kubeletService, world } = needs;
  const { node } = locationOf(proc);
  const { flags, operands } = parseOptions(argsOf(proc), 'ln:q', { long: LONG });
  const [verb = '', ...units] = operands;
  // The lab has no unit files that could have changed.
  if (verb === 'daemon-reload' && units.length === 0) return 0;
  const unit = units.join(' ').replace(/\.service$/, '');
  const asks = ['is-active', 'is-enabled', 'status'].includes(verb);
  const acts = ['start', 'stop', 'restart'].includes(verb);
  if (!(unit === 'kubelet' && (asks || acts)) && !(unit === 'containerd' && asks)) {
    proc.note(
      "The lab's systemctl knows `status`, `start`, `stop` and `restart` for `kubelet`, and `status` for `containerd`.",
    );
    throw notSimulated(operands.join(' ') || 'listing units');
  }
  if (verb === 'stop' || verb === 'restart')
    kubeletService.stop(node, 'its service was stopped, though its containers run on');
  if (verb === 'start' || verb === 'restart') kubeletService.start(node);

  const machine = knownMachine(world, node);
  const state = stateOf(machine, unit);
  if (verb === 'status') print(proc, status(needs, machine, unit, Number(flags.get('n') ?? 10)));
  else if (asks && !flags.has('q')) print(proc, `${verb === 'is-enabled' ? 'enabled' : state}\n`);
  if (unit === 'kubelet' && ['start', 'restart', 'status'].includes(verb)) noteUnsimulatedSettings(proc, machine);
  if (acts) noteExcessPods(needs, proc, machine);
  return acts || verb === 'is-enabled' || state === 'active' ? 0 : 3;
}
