import { apiServerRuns } from '../../control-plane';
import { knownMachine, saveMachine } from '../machine/state';
import { runningIn } from '../runtime/pod-runs';
import { measureSoon } from './eviction';
import type { Kubelet } from './kubelet';
import { startProbes } from './probe-timers';
import { register } from './registration';
import { syncAllPods } from './sync-timers';

type Needs = Pick<Kubelet, 'api' | 'events' | 'journal' | 'runs' | 'runtime' | 'timers' | 'world'>;

export function startKubelet(kubelet: Needs, name: string): void {
  const { journal, runs, timers, world } = kubelet;
  // A new kubelet has yet to measure its machine.
  const { pressures: _forgotten, notReady: _mended, ...before } = knownMachine(world, name);
  if (before.running) return;
  const machine = saveMachine(world, { ...before, running: true, since: world.now });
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
  const machine = knownMachine(world, name);
  timers.cancel('kubelet-boot', name);
  if (!machine.running) return;
  saveMachine(world, { ...machine, running: false, since: world.now });
  timers.enqueue('node-lifecycle', name, 0);
  journal.write({ actor: 'Kubelet', text: `stopped reporting from ${name}: ${why}`, node: name });
}
