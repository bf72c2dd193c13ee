import type { Machine, Process } from '../../../sh/types';
import type { Context } from '../../component';
import { importedOutcome } from '../../imported';
import { TIMING } from '../../timing';
import type { core } from '../../types';
import { imageNote, imageOf } from '../images/catalog';
import type { Machines } from '../machine/machines';
import { killProcesses, runRemotely, type ProcessEnvironment, type StreamOptions } from '../machine/processes';
import { addressOf, knownMachine } from '../machine/state';
import { Scripts } from '../scripts/scripts';
import type { LogLine } from '../scripts/types';
import { allocateAddress } from './addresses';
import { commandFailure, containerMachine, removeContainerFiles, type ProgramsOf } from './container-machine';
import { imagesOn, pullImage } from './image-store';
import type { ContainerRuntime, ExecRole, ImageInfo, RuntimeListener, VolumeSource } from './interface';
import { launchOf } from './launch';
import type { Logs } from './logs';
import { missingPart } from './missing-parts';
import {
  containerIn,
  containerKey,
  isSidecar,
  targetOf,
  type ContainerConfig,
  type ContainerKey,
  type Exit,
  type Instance,
  type PodRun,
  type PodRuns,
  type RunningContainer,
} from './pod-runs';
import { scriptOwner } from './script-owner';
import { daemonMemory, memoryLimit, podUsage, type ContainerUsage } from './usage';
import { removeEmptyDirs, volumeSource } from './volume-files';

const START_FAILURE =
  'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed';

export interface ContainerdNeeds extends Pick<Context, 'kernel' | 'timers' | 'world'> {
  readonly runs: PodRuns;
  readonly logs: Logs;
  readonly machines: Machines;
  readonly programsOf: ProgramsOf;
  readonly listener: RuntimeListener;
}

/** The container runtime of every node. It never calls the API server. */
export class Containerd implements ContainerRuntime {
  readonly version = 'containerd://2.2.0';
  readonly scripts: Scripts;
  /** Kept by container ID, because processes see each other only if they share one `Machine` object. */
  private readonly machinesById = new Map<string, Machine>();
  /** By the uid of each Pod that has `shareProcessNamespace`. */
  private readonly podNamespaces = new Map<string, object>();

  constructor(private readonly needs: ContainerdNeeds) {
    this.scripts = new Scripts(
      needs,
      scriptOwner(needs, (container) => this.environmentOf(container)),
    );
  }

  listImages(node: string): string[] {
    return imagesOn(this.needs.world, node);
  }

  inspectImage(image: string | undefined): ImageInfo {
    return imageOf(image);
  }

  imageNote(image: string): string | undefined {
    return imageNote(image);
  }

  pullImage(node: string, image: string): string | undefined {
    return pullImage(this.needs.world, node, image);
  }

  runSandbox(run: PodRun): PodRun {
    const { runs, world } = this.needs;
    const ip = run.pod.spec.hostNetwork
      ? addressOf(knownMachine(world, run.node))
      : allocateAddress(world, runs, run.node);
    return runs.update(run, { sandbox: run.sandbox + 1, sandboxReady: true, ip });
  }

  volumeSource(run: PodRun, volume: string, subPath = ''): VolumeSource {
    return volumeSource(this.needs, run, volume, subPath);
  }

  removePod(run: PodRun): void {
    for (const { current, previous } of run.containers)
      for (const instance of [current, previous]) if (instance) this.needs.logs.remove(instance.id);
    removeEmptyDirs(this.needs.world, run);
    this.podNamespaces.delete(run.uid);
  }

  createContainer(run: PodRun, spec: core.Container, config: ContainerConfig): RunningContainer {
    const { logs, programsOf, runs, world } = this.needs;
    const { current, previous } = containerIn(run, spec.name);
    if (previous) logs.remove(previous.id);
    const imported = importedOutcome(world, run.pod.metadata.namespace, spec);
    const instance: Instance = {
      id: world.random.hex(64),
      image: spec.image ?? '',
      restartCount: current ? current.restartCount + 1 : 0,
      sandbox: run.sandbox,
      startedAt: world.now,
      launch: imported ? { ...config, runs: 'daemon', imported } : launchOf(run, spec, config, programsOf),
    };
    const changes = { current: instance, previous: current, waiting: undefined };
    return { run: runs.updateContainer(run, spec.name, changes), spec, instance };
  }

  startContainer(container: RunningContainer): string | undefined {
    const { runs, world } = this.needs;
    const { run, spec, instance } = container;
    const key = containerKey(run.uid, spec.name);
    if (instance.launch.runs === 'daemon') {
      if (instance.launch.imported) this.startImported(container);
      else if (daemonMemory(instance) > memoryLimit(world, container)) this.exceedMemory(key);
      return undefined;
    }
    const failure = this.checkCommand(container, instance.launch.argv);
    if (!failure) {
      this.scripts.start(key, 'main', instance.launch.argv);
      return undefined;
    }
    const message = `${START_FAILURE}: ${failure}`;
    this.cleanUp(instance);
    const exit = { at: world.now, code: 128, reason: 'StartError', message };
    runs.updateInstance(run, spec.name, { startedAt: 0, exit });
    return message;
  }

  /** The container has begun to take more memory than it may, and will be OOM-killed shortly. */
  exceedMemory(key: ContainerKey): void {
    this.needs.timers.enqueue('kubelet-oom', key, TIMING.outOfMemory);
  }

  terminateContainer(key: ContainerKey): void {
    this.scripts.terminate(key);
  }

  killContainer({ run, spec, instance }: RunningContainer, exit: Omit<Exit, 'at'>): PodRun {
    const { logs, runs, timers, world } = this.needs;
    const key = containerKey(run.uid, spec.name);
    this.scripts.dropAll(key);
    timers.cancel('kubelet-oom', key);
    this.cleanUp(instance);
    const exited = runs.updateInstance(run, spec.name, { exit: { at: world.now, ...exit }, listeners: undefined });
    logs.announce(exited, spec.name);
    return exited;
  }

  checkCommand(container: RunningContainer, argv: readonly string[]): string | undefined {
    return commandFailure(this.environmentOf(container), argv);
  }

  exec(key: ContainerKey, role: ExecRole, command: string[] | number): void {
    this.scripts.start(key, role, command);
  }

  cancelExec(key: ContainerKey, role: ExecRole): void {
    this.scripts.drop(key, role);
  }

  async execWithStreams(
    proc: Process,
    container: RunningContainer,
    argv: readonly string[],
    streams: StreamOptions,
  ): Promise<number> {
    await this.scripts.catchUp(containerKey(container.run.uid, container.spec.name));
    return runRemotely(proc, argv, this.environmentOf(container), streams);
  }

  readFile(container: RunningContainer, path: string): string | undefined {
    const entry = this.machineOf(container).fs.stat(path);
    return entry?.type === 'file' ? entry.text : undefined;
  }

  readLogs(instance: Instance): LogLine[] {
    return this.needs.logs.read(instance);
  }

  podStats({ uid }: PodRun): ContainerUsage[] {
    return podUsage(this.needs.world, this.needs.runs, uid);
  }

  isStandIn({ instance }: RunningContainer): boolean {
    const { imported, runs } = instance.launch;
    return imported !== undefined || (imageOf(instance.image).unknown === true && runs === 'daemon');
  }

  assumesSuccess(container: RunningContainer, argv: readonly string[]): boolean {
    const { run, instance } = container;
    const { missing, mounts } = instance.launch;
    if (missing !== undefined || this.isStandIn(container)) return true;
    const image = imageOf(instance.image);
    return missingPart(argv, { image, programs: this.needs.programsOf(image), run, mounts }) !== undefined;
  }

  machineOf(container: RunningContainer): Machine {
    const { id } = container.instance;
    const machine = this.machinesById.get(id) ?? {
      ...containerMachine({ ...this.needs, recorder: this.scripts }, container),
      pidNamespace: this.joinedNamespace(container),
    };
    this.machinesById.set(id, machine);
    return machine;
  }

  private joinedNamespace(container: RunningContainer): object | undefined {
    const { uid, pod } = container.run;
    const target = targetOf(this.needs.runs, container);
    if (!pod.spec.shareProcessNamespace) return target && this.machineOf(target);
    if (!this.podNamespaces.has(uid)) this.podNamespaces.set(uid, {});
    return this.podNamespaces.get(uid);
  }

  /** It idles, unless it failed in the real cluster or is meant to end. */
  private startImported(container: RunningContainer): void {
    const { run, spec, instance } = container;
    if (instance.launch.imported === 'fails') this.killContainer(container, { code: 1, reason: 'Error' });
    else if (run.pod.spec.initContainers?.some(({ name }) => name === spec.name) && !isSidecar(spec))
      this.killContainer(container, { code: 0, reason: 'Completed' });
  }

  private environmentOf(container: RunningContainer): ProcessEnvironment {
    const { env, cwd } = container.instance.launch;
    return { machine: this.machineOf(container), env: new Map(env), cwd };
  }

  private cleanUp(instance: Instance): void {
    killProcesses(this.needs.kernel, this.machinesById.get(instance.id));
    this.machinesById.delete(instance.id);
    removeContainerFiles(this.needs.world, instance);
  }
}
