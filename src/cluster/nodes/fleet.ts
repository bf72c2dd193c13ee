import { clone } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { StatusError } from '../api/types';
import { finishContainer } from './kubelet/containers';
import { knownHost, type Kubelet } from './kubelet/context';
import { PULLED_IMAGES } from './kubelet/image-pulls';
import { LAST_POD_ADDRESSES } from './kubelet/pod-worker';
import { startProbes } from './kubelet/probes';
import { runningIn } from './runtime/pod-runs';
import { discardRun } from './kubelet/termination';
import { TIMING } from '../timing';
import { controlPlaneManifests } from './control-plane-manifests';
import { apiServerRuns, hostOf, HOSTS, saveHost, type Host, type NodeSpec } from './machine/state';
import { erase, halt, MANIFESTS, NODE_FILES, nodeMachine } from './machine/machines';
import { nodeObject, register } from './kubelet/registration';
import { KERNEL_SETTINGS } from './programs/sysctl';

export function addNode(kubelet: Kubelet, spec: NodeSpec): void {
  const { api, world } = kubelet;
  const { name } = spec;
  if (hostOf(world, name)) throw new StatusError(409, 'AlreadyExists', `nodes "${name}" already exists`);
  if (world.table(HOSTS).size >= LIMITS.nodes)
    throw new StatusError(403, 'LimitExceeded', `this lab holds at most ${LIMITS.nodes} nodes`);
  const { now } = world;
  const draft = { ...clone(spec), index: 0, id: '', createdAt: now, powered: true, switchedAt: now };
  const unborn: Host = { ...draft, running: false, since: now, joined: false };
  api.create(nodeObject(kubelet, unborn), { manager: 'kubelet', dryRun: true });

  const host = saveHost(world, { ...unborn, index: world.count('host') - 1, id: world.random.hex(64) });
  if (host.role === 'control-plane')
    for (const [file, text] of controlPlaneManifests(host))
      nodeMachine(kubelet, name).fs.write(`${MANIFESTS}/${file}`, text);
  bootKubelet(kubelet, name);
}

export function removeNode(kubelet: Kubelet, name: string): void {
  const { api, machines, runs, world } = kubelet;
  stopNode(kubelet, name);
  for (const run of runs.on(name)) discardRun(kubelet, run);
  erase(kubelet, NODE_FILES, `${name}/`);
  world.table(HOSTS).delete(name);
  world.table(PULLED_IMAGES).delete(name);
  machines.delete(name);
  if (api.get('Node', undefined, name)) api.delete('Node', undefined, name);
}

/** Every container dies at once, and nobody is left to say so. */
export function stopNode(kubelet: Kubelet, name: string): void {
  const { runs, world } = kubelet;
  if (!knownHost(kubelet, name).powered) return;
  stopKubelet(kubelet, name, 'the node was switched off, so its Pods keep their last status');
  saveHost(world, { ...knownHost(kubelet, name), powered: false, switchedAt: world.now });
  halt(kubelet, name);
  world.table(LAST_POD_ADDRESSES).delete(name);
  world.table(KERNEL_SETTINGS).delete(name);
  for (const run of runs.on(name)) {
    for (const container of runningIn(run)) finishContainer(kubelet, container, { code: 255, reason: 'Unknown' });
    runs.update(run, { sandboxReady: false, ip: undefined });
  }
}

export function startNode(kubelet: Kubelet, name: string): void {
  const { timers, world } = kubelet;
  const host = knownHost(kubelet, name);
  if (host.powered) return;
  saveHost(world, { ...host, powered: true, switchedAt: world.now });
  timers.set('kubelet-boot', name, TIMING.nodeBoot);
}

/** By itself, this leaves the node's containers running. */
export function stopKubelet(kubelet: Kubelet, name: string, why: string): void {
  const { journal, timers, world } = kubelet;
  const host = knownHost(kubelet, name);
  timers.cancel('kubelet-boot', name);
  if (!host.running) return;
  saveHost(world, { ...host, running: false, since: world.now });
  timers.enqueue('node-lifecycle', name, 0);
  journal.write({ actor: 'Kubelet', text: `stopped reporting from ${name}: ${why}`, node: name });
}

export function bootKubelet(kubelet: Kubelet, name: string): void {
  const { journal, runs, timers, world } = kubelet;
  const before = knownHost(kubelet, name);
  if (before.running) return;
  const host = saveHost(world, { ...before, running: true, since: world.now });
  const text = host.joined ? `is running again on ${name}` : `registered the node ${name}`;
  journal.write({ actor: 'Kubelet', text, node: name });
  for (const run of runs.on(name)) {
    // Back-offs live in the kubelet's memory, and the runtime dates a lost container's end from its own return.
    const containers = run.containers.map(({ name, current, previous }) => {
      const lost = !run.sandboxReady && current?.exit?.reason === 'Unknown' ? current.exit : undefined;
      const dated = current && lost ? { ...current, exit: { ...lost, at: world.now } } : current;
      return { name, ...(dated && { current: dated }), ...(previous && { previous }) };
    });
    for (const container of runningIn(runs.update(run, { containers })))
      if (!container.instance.stopping) startProbes(kubelet, container);
  }
  timers.enqueue('kubelet-manifests', name, 0);
  timers.enqueue('node-lifecycle', name, 0);
  if (apiServerRuns(world)) register(kubelet, host);
  syncAllPods(kubelet, name);
}

export function syncAllPods({ api, runs, timers }: Kubelet, node: string): void {
  const uids = [...runs.on(node).map(({ uid }) => uid), ...api.podsOn(node).map(({ metadata }) => metadata.uid)];
  for (const uid of uids) timers.enqueue('kubelet-sync', uid, TIMING.kubeletReaction);
}
