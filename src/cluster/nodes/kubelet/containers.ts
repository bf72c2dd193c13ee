import { parseQuantity } from '../../api/quantity';
import { capacityOf } from '../machine/state';
import { TIMING } from '../../timing';
import type { core } from '../../types';
import { formatPod, knownHost, podEvent, sayContainer, syncAtRelist, tell, type Kubelet } from './context';
import { noteComponent } from './control-plane';
import { runHook } from './hooks';
import { ensureImage, nextBackOff } from './image-pulls';
import { ConfigError, launchOf } from './launch';
import { containerMachine, dismantle, startFailure } from '../runtime/container-machine';
import { startProbes, stopProbes } from './probes';
import {
  containerIn,
  containerKey,
  type ContainerKey,
  type Exit,
  type Instance,
  type Launch,
  type PodRun,
  type Running,
} from '../runtime/pod-runs';
import { daemonMemory } from '../runtime/usage';

/** However short the grace period, a process gets this long after SIGTERM. */
const MINIMUM_GRACE_MS = 2000;
const START_FAILURE =
  'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed';

export type StartOutcome = 'started' | 'pulling' | 'failed';

export function startContainer(kubelet: Kubelet, run: PodRun, spec: core.Container): StartOutcome {
  if (containerIn(run, spec.name).pullEndsAt === undefined && isBackingOff(kubelet, run, spec)) return 'failed';
  const image = ensureImage(kubelet, kubelet.runs.latest(run), spec);
  if (image === 'pulling') return 'pulling';
  if (image !== 'present') return fail(kubelet, run, spec, image.reason, image.message, image.reason);
  try {
    return create(kubelet, kubelet.runs.latest(run), spec, launchOf(kubelet, run, spec));
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return fail(kubelet, run, spec, 'CreateContainerConfigError', error.message);
  }
}

function fail(
  kubelet: Kubelet,
  run: PodRun,
  { name }: core.Container,
  reason: string,
  message: string,
  summary = message,
): 'failed' {
  podEvent(kubelet, run, 'Warning', 'Failed', `Error: ${summary}`, name);
  if (!containerIn(run, name).waiting) tell(kubelet, run, `cannot start ${sayContainer(run, name)}: ${message}`);
  kubelet.runs.updateContainer(run, name, { waiting: { reason, message } });
  return 'failed';
}

/** The first restart is immediate, and each later one waits twice as long as the last. */
function isBackingOff(kubelet: Kubelet, run: PodRun, { name, image = '' }: core.Container): boolean {
  const { current, restartBackOff, waiting } = containerIn(run, name);
  if (!current?.exit) return false;
  const backOff = restartBackOff?.image === image ? restartBackOff : undefined;
  const next = nextBackOff(backOff, image, kubelet.world.now, current.exit.at);
  const forgiven = backOff && next.delay < backOff.delay;
  if (!backOff || forgiven || kubelet.world.now - current.exit.at >= backOff.delay) {
    kubelet.runs.updateContainer(run, name, { restartBackOff: next });
    return false;
  }
  const pod = formatPod(run);
  const delay = backOff.delay < 60_000 ? `${backOff.delay / 1000}s` : minutesAndSeconds(backOff.delay);
  podEvent(kubelet, run, 'Warning', 'BackOff', `Back-off restarting failed container ${name} in pod ${pod}`, name);
  if (waiting?.reason === 'CrashLoopBackOff') return true;
  const message = `back-off ${delay} restarting failed container=${name} pod=${pod}`;
  kubelet.runs.updateContainer(run, name, { waiting: { reason: 'CrashLoopBackOff', message } });
  if (next.delay > backOff.delay)
    tell(kubelet, run, `waits ${delay} before restarting ${sayContainer(run, name)}: it keeps exiting`);
  // The first back-off shows within a second, and later ones only at the next retry.
  if (current.restartCount === 1) syncAtRelist(kubelet, run);
  return true;
}

const minutesAndSeconds = (ms: number): string => `${Math.floor(ms / 60_000)}m${(ms / 1000) % 60}s`;

function create(kubelet: Kubelet, before: PodRun, spec: core.Container, launch: Launch): StartOutcome {
  const { runs, tasks, timers, world } = kubelet;
  const { name, image = '' } = spec;
  const { current, previous } = containerIn(before, name);
  if (previous) kubelet.logs.remove(previous.id);
  const instance: Instance = {
    id: world.random.hex(64),
    image,
    restartCount: current ? current.restartCount + 1 : 0,
    sandbox: before.sandbox,
    startedAt: world.now,
    launch,
  };
  const run = runs.updateContainer(before, name, { current: instance, previous: current, waiting: undefined });
  const container = { run, spec, instance };
  podEvent(kubelet, run, 'Normal', 'Created', `Created container: ${name}`, name);
  syncAtRelist(kubelet, run);

  const failure = launch.runs === 'script' ? startFailure(kubelet, container, launch.argv) : undefined;
  if (failure) {
    const message = `${START_FAILURE}: ${failure}`;
    dismantle(kubelet, instance);
    runs.updateInstance(run, name, { startedAt: 0, exit: { at: world.now, code: 128, reason: 'StartError', message } });
    return fail(kubelet, before, spec, 'RunContainerError', message);
  }

  podEvent(kubelet, run, 'Normal', 'Started', `Started container ${name}`, name);
  if (!current) tell(kubelet, run, `started ${sayContainer(run, name)} from ${image}`);
  if (launch.runs === 'script') tasks.start(containerKey(run.uid, name), 'main', launch.argv);
  else if (daemonMemory(instance) > memoryLimit(kubelet, container))
    timers.set('kubelet-oom', containerKey(run.uid, name), TIMING.outOfMemory);
  noteComponent(kubelet, container);
  if (spec.lifecycle?.postStart) runHook(kubelet, container, 'postStart');
  else startProbes(kubelet, container);
  return 'started';
}

/** In bytes. Without a limit, a container can take all that the node has. */
export function memoryLimit(kubelet: Kubelet, { run, spec }: Running): number {
  return (
    parseQuantity(spec.resources?.limits?.memory ?? 0) || parseQuantity(capacityOf(knownHost(kubelet, run.node)).memory)
  );
}

/** Runs the preStop hook, sends SIGTERM, and kills what is left after `grace`. A later call can only hasten that. */
export function stopContainer(kubelet: Kubelet, container: Running, grace: number, message: string): void {
  const { runs, timers, world } = kubelet;
  const { run, spec, instance } = container;
  const key = containerKey(run.uid, spec.name);
  if (instance.stopping) {
    const deadline = world.now + Math.max(grace, MINIMUM_GRACE_MS);
    if (deadline >= instance.stopping.deadline) return;
    runs.updateInstance(run, spec.name, { stopping: { ...instance.stopping, deadline } });
    return timers.enqueue('kubelet-stop', key, deadline - world.now);
  }
  podEvent(kubelet, run, 'Normal', 'Killing', message, spec.name);
  stopProbes(kubelet, key, ['startupProbe', 'livenessProbe']);
  runs.updateInstance(run, spec.name, {
    stopping: { since: world.now, deadline: world.now + grace, signalled: false },
  });
  const hooked = spec.lifecycle?.preStop && grace > 0;
  timers.set('kubelet-stop', key, hooked ? grace : 0);
  if (hooked) runHook(kubelet, container, 'preStop');
}

/** The next step of a stop: SIGTERM, or SIGKILL once that has been sent. */
export function continueStop(kubelet: Kubelet, key: ContainerKey): void {
  const { runs, tasks, timers, world } = kubelet;
  const container = runs.running(key);
  const stopping = container?.instance.stopping;
  if (!container || !stopping) return;
  const { run, spec, instance } = container;
  if (stopping.signalled) {
    const seconds = Math.round((world.now - stopping.since) / 1000);
    tell(kubelet, run, `killed ${sayContainer(run, spec.name)} after ${seconds} s: it did not exit on SIGTERM`);
    return finishContainer(kubelet, container, { code: 137, reason: 'Error' });
  }
  if (instance.launch.runs === 'daemon') return containerExited(kubelet, container, 0);
  const deadline = Math.max(stopping.deadline, world.now + MINIMUM_GRACE_MS);
  runs.updateInstance(run, spec.name, { stopping: { ...stopping, deadline, signalled: true } });
  timers.set('kubelet-stop', key, deadline - world.now);
  tasks.terminate(key);
}

export function runOutOfMemory(kubelet: Kubelet, key: ContainerKey): void {
  const container = kubelet.runs.running(key);
  if (!container) return;
  const { run, spec, instance } = container;
  const limit = spec.resources?.limits?.memory;
  const why = limit ? `it needed more than its memory limit of ${limit}` : 'it used up the memory of the node';
  if (instance.restartCount < 2) tell(kubelet, run, `saw ${sayContainer(run, spec.name)} OOM-killed: ${why}`);
  finishContainer(kubelet, container, { code: 137, reason: 'OOMKilled' });
}

/** The container's main process has ended, by itself or on SIGTERM. */
export function containerExited(kubelet: Kubelet, container: Running, code: number): void {
  const { run, spec, instance } = container;
  const who = sayContainer(run, spec.name);
  if (instance.stopping) tell(kubelet, run, `stopped ${who}: it exited on SIGTERM`);
  else if (instance.restartCount < 2) tell(kubelet, run, `saw ${who} exit with code ${code}`);
  const message = terminationMessage(kubelet, container, code);
  finishContainer(kubelet, container, {
    code,
    reason: code === 0 ? 'Completed' : 'Error',
    ...(message && { message }),
  });
}

function terminationMessage(kubelet: Kubelet, container: Running, code: number): string {
  const { spec, instance } = container;
  if (instance.launch.runs !== 'script') return '';
  const entry = containerMachine(kubelet, container).fs.stat(spec.terminationMessagePath ?? '/dev/termination-log');
  const message = entry?.type === 'file' ? entry.text : '';
  if (message || code === 0 || spec.terminationMessagePolicy !== 'FallbackToLogsOnError') return message.slice(-4096);
  const lines = kubelet.logs.read(instance).slice(-80);
  return lines
    .map(({ text }) => `${text}\n`)
    .join('')
    .slice(-2048);
}

export function finishContainer(kubelet: Kubelet, container: Running, exit: Omit<Exit, 'at'>): void {
  const { logs, runs, tasks, timers, world } = kubelet;
  const { spec, instance } = container;
  const key = containerKey(container.run.uid, spec.name);
  tasks.dropAll(key);
  stopProbes(kubelet, key);
  timers.cancel('kubelet-stop', key);
  timers.cancel('kubelet-oom', key);
  dismantle(kubelet, instance);
  const run = runs.updateInstance(container.run, spec.name, { exit: { at: world.now, ...exit }, listeners: undefined });
  logs.announce(run, spec.name);
  noteComponent(kubelet, container);

  if (run.ending) timers.enqueue('kubelet-sync', run.uid, 0);
  else syncAtRelist(kubelet, run);
  // A container that the kubelet stopped in order to restart it does not wait to be noticed.
  if (instance.stopping && !run.ending && !containerIn(run, spec.name).waiting)
    timers.enqueue('kubelet-act', run.uid, 0);
}
