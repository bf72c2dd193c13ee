import { z } from 'zod/mini';
import { anyNumberSchema, stringPairsSchema, stringsSchema, timeSchema } from '../../../base/schemas';
import type { Table } from '../../../base/table';
import { withEphemeralContainers } from '../../api/pod-resources';
import { isCompleteObject } from '../../api/stored-object';
import { defineTable } from '../../table-definition';
import type { core, KubeObject, Pod } from '../../types';
import type { World } from '../../world';
import { PROBE_KINDS } from '../scripts/types';

export type PodDefinition = KubeObject & { spec: core.PodSpec };
export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';

const volumeFileSchema = z.object({
  path: z.string(),
  text: z.string(),
  mode: anyNumberSchema,
});
export type VolumeFile = z.infer<typeof volumeFileSchema>;

const mountSchema = z.object({
  path: z.string(),
  volume: z.string(),
  subPath: z.string(),
  readOnly: z.boolean(),
  /** Whether `readOnly` also covers the file systems that are mounted below the volume. */
  recursiveReadOnly: z.optional(z.boolean()),
  /** A subPath of a ConfigMap or the like keeps the content that it started with. */
  pinned: z.optional(z.array(volumeFileSchema)),
});
export type Mount = z.infer<typeof mountSchema>;

/** What a container is started with. */
const launchSchema = z.object({
  argv: stringsSchema,
  env: stringPairsSchema,
  cwd: z.string(),
  user: z.object({ uid: anyNumberSchema, gid: anyNumberSchema }),
  mounts: z.array(mountSchema),
  /** What the command needs and only the real image has. A stand-in runs in the command's place. */
  missing: z.optional(z.string()),
  /** A `script` runs in the lab's shell. A `daemon` is the image's own program, which is only described. */
  runs: z.enum(['script', 'daemon']),
  /** For a container of an imported workload, which only does as it did in the real cluster. */
  imported: z.optional(z.enum(['works', 'fails'])),
});
export type Launch = z.infer<typeof launchSchema>;
/** What the kubelet asks for. The runtime decides the rest. */
export type ContainerConfig = Omit<Launch, 'runs' | 'imported'>;

/** A port that a script has opened: with httpd on a directory, with nc for a fixed reply, or as the image's daemon. */
const listenerSchema = z.object({
  port: anyNumberSchema,
  root: z.optional(z.string()),
  reply: z.optional(z.string()),
});
export type Listener = z.infer<typeof listenerSchema>;

const exitSchema = z.object({
  at: timeSchema,
  code: anyNumberSchema,
  reason: z.string(),
  message: z.optional(z.string()),
});
export type Exit = z.infer<typeof exitSchema>;

/** One container as the runtime sees it, from its start to its exit. A restart makes a new one. */
const instanceSchema = z.object({
  id: z.string(),
  image: z.string(),
  restartCount: anyNumberSchema,
  /** Which of the Pod's sandboxes it ran in. */
  sandbox: anyNumberSchema,
  /** 0 if its process could not be started. */
  startedAt: timeSchema,
  launch: launchSchema,
  exit: z.optional(exitSchema),
  listeners: z.optional(z.array(listenerSchema)),
  inPostStart: z.optional(z.boolean()),
  /** Whether the startup and readiness probes have passed. */
  started: z.optional(z.boolean()),
  ready: z.optional(z.boolean()),
  /** How many times in a row each probe has had the same result. */
  streaks: z.optional(
    z.partialRecord(z.enum(PROBE_KINDS), z.optional(z.object({ passed: z.boolean(), length: z.number() }))),
  ),
  stopping: z.optional(z.object({ since: anyNumberSchema, deadline: anyNumberSchema, signalled: z.boolean() })),
});
export type Instance = z.infer<typeof instanceSchema>;

const backOffSchema = z.object({
  image: z.string(),
  delay: anyNumberSchema,
  updatedAt: timeSchema,
  /** Why the last pull failed. */
  cause: z.optional(z.string()),
});
export type BackOff = z.infer<typeof backOffSchema>;

const containerRunSchema = z.object({
  name: z.string(),
  current: z.optional(instanceSchema),
  previous: z.optional(instanceSchema),
  /** Why the last attempt to start it failed. */
  waiting: z.optional(z.object({ reason: z.string(), message: z.string() })),
  restartBackOff: z.optional(backOffSchema),
  pullBackOff: z.optional(backOffSchema),
  pullEndsAt: z.optional(anyNumberSchema),
});
export type ContainerRun = z.infer<typeof containerRunSchema>;

const terminationSchema = z.object({
  /** When whatever still runs is killed. */
  deadline: anyNumberSchema,
  stage: z.enum(['stopping', 'stopped', 'reported']),
  /** When the next stage may begin. */
  nextAt: anyNumberSchema,
  deadlineExceeded: z.optional(z.boolean()),
  /** The kubelet's message, if it is evicting the Pod. */
  eviction: z.optional(z.string()),
});
export type Termination = z.infer<typeof terminationSchema>;

/**
 * What a node knows of one Pod: the runtime's sandbox and containers, and the kubelet's progress with them. It needs
 * no Pod in the API, as happens with a static Pod or one that was deleted by force.
 */
const podRunSchema = z.object({
  uid: z.string(),
  node: z.string(),
  pod: z.custom<PodDefinition>((pod) => isCompleteObject('Pod', pod, ['metadata', 'spec']), 'not a complete Pod'),
  admittedAt: timeSchema,
  containers: z.array(containerRunSchema),
  /** The files of each ConfigMap, Secret, downward API and projected volume. Missing until all volumes are mounted. */
  volumes: z.optional(z.array(z.object({ name: z.string(), files: z.array(volumeFileSchema) }))),
  mountAt: anyNumberSchema,
  mountFailures: anyNumberSchema,
  /** How many sandboxes have been made for it. */
  sandbox: anyNumberSchema,
  sandboxReady: z.boolean(),
  ip: z.optional(z.string()),
  ending: z.optional(terminationSchema),
  /** For a static Pod: whether its manifest is still there. */
  manifest: z.optional(z.enum(['present', 'removed'])),
  /** For an imported Pod that did not work: its containers stay as they were, until the Pod is changed. */
  held: z.optional(z.boolean()),
});
export type PodRun = z.infer<typeof podRunSchema>;

const POD_RUNS = defineTable({ name: 'pod-runs', row: podRunSchema, keyOf: (run) => run.uid });

/** Names one container of one Pod, and is the key of its timers. */
export type ContainerKey = string;
export const containerKey = (uid: string, name: string): ContainerKey => `${uid} ${name}`;

export interface RunningContainer {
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

export const volumeNamed = ({ pod }: PodRun, name: string): core.Volume =>
  pod.spec.volumes?.find((volume) => volume.name === name) ?? { name };

export function isSidecar(container: core.Container): boolean {
  return container.restartPolicy === 'Always';
}

export function isEphemeral({ pod }: Pick<PodRun, 'pod'>, name: string | undefined): boolean {
  return pod.spec.ephemeralContainers?.some((each) => each.name === name) ?? false;
}

export function runningIn(run: PodRun): RunningContainer[] {
  return withEphemeralContainers(run.pod.spec).flatMap((spec) => {
    const instance = containerIn(run, spec.name).current;
    return isRunning(instance) ? [{ run, spec, instance }] : [];
  });
}

/** The container whose processes an ephemeral container was asked to see. */
export function targetOf(runs: PodRuns, { run, spec }: RunningContainer): RunningContainer | undefined {
  const name = run.pod.spec.ephemeralContainers?.find((each) => each.name === spec.name)?.targetContainerName;
  const { hostPID, shareProcessNamespace } = run.pod.spec;
  return name && !hostPID && !shareProcessNamespace ? runs.running(containerKey(run.uid, name)) : undefined;
}

export class PodRuns {
  private readonly table: Table<PodRun>;
  private readonly byNode = new Map<string, Set<string>>();

  constructor(world: World) {
    this.table = world.table(POD_RUNS);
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

  /** The container, if it is running. A probe's key also works, since it begins with its container's. */
  running(key: ContainerKey): RunningContainer | undefined {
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
    const known = this.latest(run).containers;
    // An ephemeral container joins after the Pod was admitted.
    const all = known.some((each) => each.name === name) ? known : [...known, { name }];
    const containers = all.map((each) => (each.name === name ? changed(each, changes) : each));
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

export function hostnameOf({ pod, node }: PodRun): string {
  return pod.spec.hostNetwork ? node : (pod.spec.hostname ?? pod.metadata.name.slice(0, 63).replace(/[-.]+$/, ''));
}

/** A Pod with `hostNetwork` uses the cluster's DNS only if its `dnsPolicy` says so. */
export function usesClusterDns({ pod: { spec } }: PodRun): boolean {
  return spec.dnsPolicy === 'ClusterFirstWithHostNet' || (spec.dnsPolicy === 'ClusterFirst' && !spec.hostNetwork);
}
