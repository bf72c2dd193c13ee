import { equal } from '../../base/json';
import type { Machine, Process } from '../../sh/types';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isNodeStatusUnderWay, isSyncUnderWay } from '../node-activity';
import { addNode, bootKubelet, removeNode, startNode, stopNode } from './fleet';
import type { NodeSpec } from './machine/state';
import { nodeMachine } from './machine/machines';
import { postNodeStatus } from './kubelet/registration';
import { isPodReady } from '../pods';
import { TIMING } from '../timing';
import { isKind, type KubeObject, type Pod } from '../types';
import { containerLogs, execInContainer, type ExecOptions } from './kubelet/access';
import { continueStop, runOutOfMemory } from './kubelet/containers';
import { jittered, type Kubelet } from './kubelet/context';
import { Logs, type LogLine, type LogListener } from './runtime/logs';
import { actOnPod, syncPod } from './kubelet/pod-worker';
import { probe, timeOutProbe } from './kubelet/probes';
import { containerIn, isRunning, Runs, runUidOf } from './runtime/pod-runs';
import { scanManifests } from './kubelet/static-pods';
import { taskHost } from './runtime/task-host';
import { Tasks } from './scripts/scripts';
import { nodeUsage, podUsage, type ContainerUsage, type Usage } from './runtime/usage';
import { projects } from './kubelet/volumes';

export { imageNote } from './images/catalog';
export type { ContainerUsage, LogLine, Usage };

/** The kubelet and container runtime of every node. */
export class Kubelets implements Component {
  readonly handlers: Component['handlers'];
  private readonly kubelet: Kubelet;

  constructor(context: Context) {
    const { world, timers, kernel, api, events, journal } = context;
    const tasks = new Tasks(
      context,
      taskHost(() => kubelet),
    );
    const [runs, logs] = [new Runs(world), new Logs(world)];
    const kubelet: Kubelet = { world, timers, kernel, api, events, journal, runs, logs, tasks, machines: new Map() };
    this.kubelet = kubelet;
    this.handlers = {
      'kubelet-boot': { run: (node) => bootKubelet(kubelet, node), underWay: true },
      'kubelet-node-status': {
        run: (node) => postNodeStatus(kubelet, node),
        underWay: (node) => isNodeStatusUnderWay(context, node),
      },
      'kubelet-manifests': { run: (node) => scanManifests(kubelet, node), underWay: true },
      'kubelet-sync': { run: (uid) => syncPod(kubelet, uid), underWay: (uid) => isSyncUnderWay(context, uid) },
      'kubelet-resync': { run: (uid) => syncPod(kubelet, uid), underWay: false },
      'kubelet-deadline': { run: (uid) => syncPod(kubelet, uid), underWay: false },
      'kubelet-act': { run: (uid) => actOnPod(kubelet, uid), underWay: (uid) => isSyncUnderWay(context, uid) },
      'kubelet-stop': { run: (key) => continueStop(kubelet, key), underWay: false },
      'kubelet-oom': { run: (key) => runOutOfMemory(kubelet, key), underWay: true },
      'kubelet-probe': { run: (key) => probe(kubelet, key), underWay: false },
      'kubelet-probe-timeout': { run: (key) => timeOutProbe(kubelet, key), underWay: false },
    };
  }

  observe({ type, object, old }: WatchEvent): void {
    if (isKind(object, 'Pod')) {
      if (object.spec.nodeName && (type !== 'MODIFIED' || this.concernsKubelet(old as Pod, object)))
        this.kubelet.timers.enqueue('kubelet-sync', runUidOf(object), TIMING.kubeletReaction);
    } else if (object.kind === 'ConfigMap' || object.kind === 'Secret') this.refreshVolumes(object);
  }

  /** Brings every container's script back to where it was when the world was saved. */
  resume(): Promise<void> {
    return this.kubelet.tasks.resume();
  }

  /** Throws the API server's `StatusError` when there are none to give. */
  logs(pod: Pod, container: string, { previous = false }: { previous?: boolean } = {}): LogLine[] {
    return containerLogs(this.kubelet, pod, container, previous);
  }

  /** Calls `listener` for each new line of any container, and without a line when a container exits. */
  onLog(listener: LogListener): () => void {
    return this.kubelet.logs.listen(listener);
  }

  /** Whether the container runs at this instant, which its Pod's status shows only a moment later. */
  isRunning(pod: Pod, container: string): boolean {
    const run = this.kubelet.runs.get(runUidOf(pod));
    return run !== undefined && isRunning(containerIn(run, container).current);
  }

  /** Gives the command's exit code. Throws a `StatusError`, whose message kubectl prints after `error: `. */
  exec(proc: Process, pod: Pod, container: string, argv: readonly string[], options: ExecOptions): Promise<number> {
    return execInContainer(this.kubelet, proc, pod, container, argv, options);
  }

  /** One entry for each running container. */
  usage(pod: Pod): ContainerUsage[] {
    return podUsage(this.kubelet, runUidOf(pod));
  }

  /** Undefined while the node's kubelet does not answer. */
  nodeUsage(name: string): Usage | undefined {
    return nodeUsage(this.kubelet, name);
  }

  /** Registers the Node at once, and it turns Ready a moment later. Throws a `StatusError` for a bad spec. */
  addNode(spec: NodeSpec): void {
    addNode(this.kubelet, spec);
  }

  /** Destroys the machine and deletes its Node. */
  removeNode(name: string): void {
    removeNode(this.kubelet, name);
  }

  stopNode(name: string): void {
    stopNode(this.kubelet, name);
  }

  startNode(name: string): void {
    startNode(this.kubelet, name);
  }

  nodeMachine(name: string): Machine {
    return nodeMachine(this.kubelet, name);
  }

  /** The kubelet's own status writes need no answer, but another writer's may need correcting. */
  private concernsKubelet(old: Pod, pod: Pod): boolean {
    const watched = ({ metadata, spec }: Pod): unknown[] => [
      metadata.deletionGracePeriodSeconds,
      metadata.labels,
      metadata.annotations,
      spec,
    ];
    if (!equal(watched(old), watched(pod))) return true;
    if (pod.spec.readinessGates) return !equal(old.status.conditions, pod.status.conditions);
    return isPodReady(old) && !isPodReady(pod) && equal(old.status.containerStatuses, pod.status.containerStatuses);
  }

  /** A mounted ConfigMap or Secret changes on disk only at the Pod's next periodic sync. */
  private refreshVolumes(source: KubeObject): void {
    const { runs, timers } = this.kubelet;
    for (const run of runs.all())
      if (run.volumes && projects(run.pod, source))
        timers.enqueue('kubelet-resync', run.uid, jittered(this.kubelet, TIMING.podResync));
  }
}
