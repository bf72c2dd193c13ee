import type { Table } from '../../../base/table';
import { allContainers } from '../../api/pod-resources';
import type { core, KubeObject, Pod } from '../../types';
import type { World } from '../../world';

export type PodDefinition = KubeObject & { spec: core.PodSpec };
export type ProbeKind = 'startupProbe' | 'readinessProbe' | 'livenessProbe';

export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';

export interface VolumeFile {
  path: string;
  text: string;
  mode: number;
}

export interface Mount {
  path: string;
  volume: string;
  subPath: string;
  readOnly: boolean;
  /** A subPath of a ConfigMap or the like keeps the content that it started with. */
  pinned?: VolumeFile[];
}

/** What a container is started with. */
export interface Launch {
  argv: string[];
  env: [name: string, value: string][];
  cwd: string;
  user: { uid: number; gid: number };
  mounts: Mount[];
  /** A `daemon` is its image's own program, known from a description. */
  runs: 'script' | 'daemon';
}

/** A port that a script has opened: with httpd on a directory, with nc for a fixed reply, or as the image's daemon. */
export interface Listener {
  port: number;
  root?: string;
  reply?: string;
}

export interface Exit {
  at: number;
  code: number;
  reason: string;
  message?: string;
}

/** One life of a container. A restart makes a new one. */
export interface Instance {
  id: string;
  image: string;
  restartCount: number;
  /** Which of the Pod's sandboxes it ran in. */
  sandbox: number;
  /** 0 if its process could not be started. */
  startedAt: number;
  launch: Launch;
  exit?: Exit;
  listeners?: Listener[];
  inPostStart?: boolean;
  /** Whether the startup and readiness probes have passed. */
  started?: boolean;
  ready?: boolean;
  /** Equal results in a row. */
  streaks?: Partial<Record<ProbeKind, { passed: boolean; length: number }>>;
  stopping?: { since: number; deadline: number; signalled: boolean };
}

export interface BackOff {
  image: string;
  delay: number;
  updatedAt: number;
  /** Why the last pull failed. */
  cause?: string;
}

export interface ContainerRun {
  name: string;
  current?: Instance;
  previous?: Instance;
  /** Why the last attempt to start it failed. */
  waiting?: { reason: string; message: string };
  restartBackOff?: BackOff;
  pullBackOff?: BackOff;
  pullEndsAt?: number;
}

export interface Ending {
  /** When whatever still runs is killed. */
  deadline: number;
  stage: 'stopping' | 'stopped' | 'reported';
  /** When the next stage may begin. */
  nextAt: number;
  deadlineExceeded?: boolean;
}

/** What a kubelet knows of one Pod. It outlasts a Pod that is deleted by force, and a static Pod has only this. */
export interface PodRun {
  uid: string;
  node: string;
  pod: PodDefinition;
  admittedAt: number;
  containers: ContainerRun[];
  /** The files of each ConfigMap, Secret, downward API and projected volume. Missing until all volumes are mounted. */
  volumes?: { name: string; files: VolumeFile[] }[];
  mountAt: number;
  mountFailures: number;
  /** Counts the sandboxes made for it. */
  sandbox: number;
  sandboxReady: boolean;
  ip?: string;
  ending?: Ending;
  /** For a static Pod: whether its manifest is still there. */
  manifest?: 'present' | 'removed';
}

/** Names one container of one Pod, and is the key of its timers. */
export type ContainerKey = string;
export const containerKey = (uid: string, name: string): ContainerKey => `${uid} ${name}`;

export interface Running {
  run: PodRun;
  spec: core.Container;
  instance: Instance;
}

/** A mirror Pod stands for a static Pod, which the kubelet knows by the hash of its manifest. */
export function runUidOf({ metadata }: Pod): string {
  return metadata.annotations?.[MIRROR_ANNOTATION] ?? metadata.uid;
}

export function containerIn(run: PodRun, name: string): ContainerRun {
  return run.containers.find((container) => container.name === name) ?? { name };
}

export function isRunning(instance: Instance | undefined): instance is Instance & { exit?: undefined } {
  return instance !== undefined && !instance.exit;
}

export function isSidecar(container: core.Container): boolean {
  return container.restartPolicy === 'Always';
}

export function runningIn(run: PodRun): Running[] {
  return allContainers(run.pod.spec).flatMap((spec) => {
    const instance = containerIn(run, spec.name).current;
    return isRunning(instance) ? [{ run, spec, instance }] : [];
  });
}

export class Runs {
  private readonly table: Table<PodRun>;
  private readonly byNode = new Map<string, Set<string>>();

  constructor(world: World) {
    this.table = world.table('pod-runs');
    for (const run of this.table.values()) this.index(run);
  }

  get(uid: string): PodRun | undefined {
    return this.table.get(uid);
  }

  all(): PodRun[] {
    return this.table.values();
  }

  on(node: string): PodRun[] {
    return [...(this.byNode.get(node) ?? [])].flatMap((uid) => this.table.get(uid) ?? []);
  }

  /** The container, if it is running. Anything after the key's second word is ignored. */
  running(key: ContainerKey): Running | undefined {
    const [uid = '', name] = key.split(' ');
    const run = this.get(uid);
    return run && runningIn(run).find(({ spec }) => spec.name === name);
  }

  add(run: PodRun): PodRun {
    this.table.set(run.uid, run);
    this.index(run);
    return run;
  }

  /** The run as it is now, which may be newer than the one given. */
  latest(run: PodRun): PodRun {
    return this.table.get(run.uid) ?? run;
  }

  /** Changes apply to the latest state, and a field given as undefined is removed. */
  update(run: PodRun, changes: Partial<PodRun>): PodRun {
    const next = changed(this.latest(run), changes);
    this.table.set(run.uid, next);
    return next;
  }

  updateContainer(run: PodRun, name: string, changes: Partial<ContainerRun>): PodRun {
    const containers = this.latest(run).containers.map((each) => (each.name === name ? changed(each, changes) : each));
    return this.update(run, { containers });
  }

  updateInstance(run: PodRun, name: string, changes: Partial<Instance>): PodRun {
    const { current } = containerIn(this.latest(run), name);
    return this.updateContainer(run, name, { current: current && changed(current, changes) });
  }

  remove({ uid, node }: PodRun): void {
    this.table.delete(uid);
    this.byNode.get(node)?.delete(uid);
  }

  private index({ uid, node }: PodRun): void {
    this.byNode.set(node, (this.byNode.get(node) ?? new Set<string>()).add(uid));
  }
}

function changed<T extends object>(value: T, changes: Partial<T>): T {
  const next = { ...value, ...changes };
  for (const key in changes) if (changes[key] === undefined) delete next[key];
  return next;
}
