import type { FileSystem, Process } from '../../../sh/types';
import type { core } from '../../types';
import type { Image } from '../images/descriptions';
import type { StreamOptions } from '../machine/processes';
import type { HookKind, LogLine, ProbeKind } from '../scripts/types';
import type { ContainerConfig, ContainerKey, Exit, Instance, PodRun, RunningContainer } from './pod-runs';
import type { ContainerUsage } from './usage';

export { PROBE_KINDS, type HookKind, type LogLine, type ProbeKind } from '../scripts/types';

export type ExecRole = HookKind | ProbeKind;
export type ImageInfo = Pick<Image, 'bytes' | 'entrypoint' | 'cmd' | 'user' | 'mayBeNonRoot'>;

/** A directory or file in a file system. */
export interface VolumeSource {
  fs: FileSystem;
  source: string;
}

/**
 * The kubelet's only way to reach images and containers, as the Container Runtime Interface is on a real node. A
 * method that can fail returns the runtime's error message, or undefined if it worked.
 */
export interface ContainerRuntime {
  readonly version: string;

  /** The full names of the images on a node. */
  listImages(node: string): string[];
  inspectImage(image: string | undefined): ImageInfo;
  /** The lab's remark on an image that it has no description of. */
  imageNote(image: string): string | undefined;
  pullImage(node: string, image: string): string | undefined;

  /** Makes a new sandbox for the Pod, which gives it an address. */
  runSandbox(run: PodRun): PodRun;
  volumeSource(run: PodRun, volume: string, subPath?: string): VolumeSource;
  /** Deletes the logs and emptyDir volumes of a Pod whose containers have all exited. */
  removePod(run: PodRun): void;

  createContainer(run: PodRun, spec: core.Container, config: ContainerConfig): RunningContainer;
  /** If this fails, the container has exited with StartError. */
  startContainer(container: RunningContainer): string | undefined;
  /** Sends SIGTERM to the container's main process. */
  terminateContainer(key: ContainerKey): void;
  /** Kills whatever still runs in the container, deletes its files and records `exit`. */
  killContainer(container: RunningContainer, exit: Omit<Exit, 'at'>): PodRun;

  /** Fails if the container has no such program, or it may not be run. */
  checkCommand(container: RunningContainer, argv: readonly string[]): string | undefined;
  /** Starts a probe's or hook's command, and later calls `execExited`. A number is a sleep of that many ms. */
  exec(key: ContainerKey, role: ExecRole, command: string[] | number): void;
  /** Kills such a command without calling `execExited`. */
  cancelExec(key: ContainerKey, role: ExecRole): void;
  /** Runs a command with the streams of `proc`, for `kubectl exec`. Resolves to its exit code. */
  execWithStreams(
    proc: Process,
    container: RunningContainer,
    argv: readonly string[],
    streams: StreamOptions,
  ): Promise<number>;

  readFile(container: RunningContainer, path: string): string | undefined;
  readLogs(instance: Instance): LogLine[];
  /** What each of the Pod's running containers uses. */
  podStats(run: PodRun): ContainerUsage[];
  /** Whether it stands in for a program that the lab does not know. The kubelet lets its probes and hooks pass. */
  isStandIn(container: RunningContainer): boolean;
  /** Whether a probe's or hook's command cannot be tried here, and so is taken to succeed. */
  assumesSuccess(container: RunningContainer, argv: readonly string[]): boolean;
}

/** What the runtime tells the kubelet. */
export interface RuntimeListener {
  /** The main process has exited. The container's files can still be read until `killContainer` is called. */
  containerExited(container: RunningContainer, code: number): void;
  execExited(container: RunningContainer, role: ExecRole, code: number, output: string): void;
}
