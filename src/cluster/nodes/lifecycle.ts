import { clone } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { StatusError } from '../api/types';
import { TIMING } from '../timing';
import { controlPlaneManifests } from './control-plane-manifests';
import { finishContainer } from './kubelet/container-exit';
import type { Kubelet } from './kubelet/kubelet';
import { nodeObject } from './kubelet/registration';
import { startKubelet, stopKubelet } from './kubelet/service';
import { discardRun } from './kubelet/termination';
import { MANIFESTS } from './machine/kubelet-config';
import type { Machines } from './machine/machines';
import {
  allMachines,
  findMachine,
  knownMachine,
  saveMachine,
  type MachineState,
  type NodeSpec,
  type Shortage,
} from './machine/state';
import { writeSystemLog } from './machine/system-log';
import { resetAddresses } from './runtime/addresses';
import { removeImages } from './runtime/image-store';
import { runningIn } from './runtime/pod-runs';

export function addNode(kubelet: Kubelet, spec: NodeSpec): void {
  const { api, world } = kubelet;
  const { name } = spec;
  if (findMachine(world, name)) throw new StatusError(409, 'AlreadyExists', `nodes "${name}" already exists`);
  if (allMachines(world).length >= LIMITS.nodes)
    throw new StatusError(403, 'LimitExceeded', `this lab holds at most ${LIMITS.nodes} nodes`);
  const { now } = world;
  const draft = { ...clone(spec), index: 0, id: '', createdAt: now, powered: true, switchedAt: now };
  const proposed: MachineState = { ...draft, running: false, since: now, joined: false };
  api.create(nodeObject(kubelet, proposed), { manager: 'kubelet', dryRun: true });

  const machine = saveMachine(world, { ...proposed, index: world.count('host') - 1, id: world.random.hex(64) });
  writeSystemLog(world, name, 'booted');
  if (machine.role === 'control-plane')
    for (const [file, text] of controlPlaneManifests(machine))
      kubelet.filesOf(name).write(`${MANIFESTS}/${file}`, text);
  startKubelet(kubelet, name);
}

export function removeNode(kubelet: Kubelet, machines: Machines, name: string): void {
  const { api, runs, world } = kubelet;
  stopNode(kubelet, machines, name);
  for (const run of runs.on(name)) discardRun(kubelet, run);
  removeImages(world, name);
  machines.destroy(name);
  if (api.get('Node', undefined, name)) api.delete('Node', undefined, name);
}

export function setShortages({ timers, world }: Kubelet, name: string, shortOf: Shortage[]): void {
  const { shortOf: _before, ...machine } = knownMachine(world, name);
  saveMachine(world, { ...machine, ...(shortOf.length > 0 && { shortOf }) });
  timers.enqueue('kubelet-eviction', name, TIMING.kubeletReaction);
}

/** Cuts the power. Every container dies at once, and no kubelet is left to report it. */
export function stopNode(kubelet: Kubelet, machines: Machines, name: string): void {
  const { runs, world } = kubelet;
  if (!knownMachine(world, name).powered) return;
  machines.powerOff(name);
  stopKubelet(kubelet, name, 'the node was switched off, so its Pods keep their last status');
  resetAddresses(world, name);
  for (const run of runs.on(name)) {
    for (const container of runningIn(run)) finishContainer(kubelet, container, { code: 255, reason: 'Unknown' });
    runs.update(run, { sandboxReady: false, ip: undefined });
  }
}

export function startNode(
  { timers, world }: Pick<Kubelet, 'timers' | 'world'>,
  machines: Machines,
  name: string,
): void {
  if (knownMachine(world, name).powered) return;
  machines.powerOn(name);
  timers.set('kubelet-boot', name, TIMING.nodeBoot);
}
