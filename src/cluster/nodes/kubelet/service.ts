import { LIMITS } from '../../../base/limits';
import { apiServerRuns } from '../../control-plane';
import { TIMING } from '../../timing';
import { CONFIG_PATH, installedConfig, KubeletConfigError, parseSettings, settingsOf } from '../machine/kubelet-config';
import { findMachine, knownMachine, saveMachine, type MachineState } from '../machine/state';
import { writeSystemLog } from '../machine/system-log';
import { runningIn } from '../runtime/pod-runs';
import { measureSoon } from './eviction';
import type { Kubelet } from './kubelet';
import { startProbes } from './probe-timers';
import { register } from './registration';
import { syncAllPods } from './sync-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'filesOf' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

/** What a kubelet that starts makes of its file. */
function readConfig({ filesOf, world }: Needs, machine: MachineState): Pick<MachineState, 'settings' | 'failure'> {
  const file = filesOf(machine.name).stat(CONFIG_PATH);
  if (file?.type !== 'file') return { failure: { at: world.now } };
  try {
    return file.text === installedConfig(machine) ? {} : { settings: parseSettings(file.text) };
  } catch (error) {
    if (!(error instanceof KubeletConfigError)) throw error;
    return { failure: { at: world.now, error: error.message.slice(0, LIMITS.nodeLogCharacters) } };
  }
}

/** systemd starts a failing kubelet again and again. The lab skips the turns that would find the same file. */
export function noticeConfigChange({ timers, world }: Needs, node: string, path: string): void {
  if (path === CONFIG_PATH && findMachine(world, node)?.failure?.error)
    timers.enqueue('kubelet-boot', node, TIMING.kubeletRestart);
}

export function startKubelet(kubelet: Needs, name: string): void {
  const { api, journal, runs, timers, world } = kubelet;
  // A new kubelet has yet to measure its machine.
  const {
    pressures: _forgotten,
    notReady: _mended,
    settings: _old,
    failure: _past,
    ...before
  } = knownMachine(world, name);
  if (before.running) return;
  const { settings, failure } = readConfig(kubelet, before);
  if (failure) {
    saveMachine(world, { ...knownMachine(world, name), failure });
    writeSystemLog(world, name, failure.error ? 'failed' : 'skipped', failure.error ?? '');
    const text = `cannot start on ${name}: ${CONFIG_PATH} is ${failure.error ? 'not valid' : 'missing'}`;
    return journal.write({ actor: 'Kubelet', text, node: name });
  }
  const machine = saveMachine(world, { ...before, ...(settings && { settings }), running: true, since: world.now });
  const { staticPodPath, verbosity } = settingsOf(machine);
  writeSystemLog(world, name, 'started', verbosity, staticPodPath, api.get('Node', undefined, name) ? 'known' : '');
  const text = machine.joined ? `is running again on ${name}` : `registered the node ${name}`;
  journal.write({ actor: 'Kubelet', text, node: name });
  for (const run of runs.on(name)) {
    // A new kubelet has forgotten its back-offs. A container lost in a power cut is recorded as exiting now.
    const containers = run.containers.map(({ name, current, previous }) => {
      const lost = !run.sandboxReady && current?.exit?.reason === 'Unknown' ? current.exit : undefined;
      const dated = current && lost ? { ...current, exit: { ...lost, at: world.now } } : current;
      return { name, ...(dated && { current: dated }), ...(previous && { previous }) };
    });
    for (const container of runningIn(runs.update(run, { containers, held: undefined })))
      if (!container.instance.stopping) startProbes(kubelet, container);
  }
  timers.enqueue('kubelet-manifests', name, 0);
  timers.enqueue('node-lifecycle', name, 0);
  if (apiServerRuns(world)) register(kubelet, machine);
  syncAllPods(kubelet, name);
  measureSoon(kubelet, name);
}

/** By itself, this leaves the node's containers running. */
export function stopKubelet(kubelet: Needs, name: string, why: string): void {
  const { journal, timers, world } = kubelet;
  const { failure, ...machine } = knownMachine(world, name);
  timers.cancel('kubelet-boot', name);
  if (failure) saveMachine(world, machine);
  if (machine.powered && (machine.running || failure?.error)) writeSystemLog(world, name, 'stopped');
  if (!machine.running) return;
  saveMachine(world, { ...machine, running: false, since: world.now });
  timers.enqueue('node-lifecycle', name, 0);
  journal.write({ actor: 'Kubelet', text: `stopped reporting from ${name}: ${why}`, node: name });
}
