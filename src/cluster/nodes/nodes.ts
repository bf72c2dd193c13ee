import type { Machine, Process } from '../../sh/types';
import type { WatchEvent } from '../api/types';
import type { Component, Context } from '../component';
import { isNodeStatusUnderWay, isSyncUnderWay } from '../node-activity';
import type { Node, Pod } from '../types';
import { imageNote } from './images/catalog';
import { replaceMachines, type ImportedPod } from './imported-nodes';
import { containerLogs, dialKubelet, execInContainer, type ExecOptions } from './kubelet/access';
import { runOutOfMemory } from './kubelet/container-exit';
import { continueStop } from './kubelet/container-stop';
import { manageEviction } from './kubelet/eviction';
import { actOnPod, syncPod } from './kubelet/pod-worker';
import { probe, timeOutProbe } from './kubelet/probes';
import { postNodeStatus } from './kubelet/registration';
import { startKubelet } from './kubelet/service';
import { scanManifests } from './kubelet/static-pods';
import { observeApi } from './kubelet/watch';
import { buildLayers, type Layers } from './layers';
import { addNode, removeNode, setShortages, startNode, stopNode } from './lifecycle';
import { knownMachine, kubeletRuns, type NodeSpec, type Shortage } from './machine/state';
import type { Usage } from './machine/stats';
import type { LogListener } from './runtime/logs';
import { containerIn, isRunning, runUidOf } from './runtime/pod-runs';
import { machineUsage, podUsage, type ContainerUsage } from './runtime/usage';
import type { Scripts } from './scripts/scripts';
import type { LogLine } from './scripts/types';

export type { ContainerUsage, LogLine, Usage };

/** Every node of the cluster, as the rest of the lab uses them. `layers.ts` shows what a node is made of. */
export class Nodes implements Component {
  readonly handlers: Component['handlers'];
  private readonly layers: Layers;

  constructor(context: Context) {
    this.layers = buildLayers(context);
    const { kubelet } = this.layers;
    this.handlers = {
      'kubelet-boot': { run: (node) => startKubelet(kubelet, node), underWay: true },
      'kubelet-node-status': {
        run: (node) => postNodeStatus(kubelet, node),
        underWay: (node) => isNodeStatusUnderWay(context, node),
      },
      'kubelet-eviction': { run: (node) => manageEviction(kubelet, node), underWay: true },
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

  observe(event: WatchEvent): void {
    observeApi(this.layers.kubelet, event);
  }

  /** For bringing every container's script back to where it was when the world was saved. */
  get scripts(): Pick<Scripts, 'resume' | 'nextReplay' | 'replayNext'> {
    return this.layers.runtime.scripts;
  }

  /** Throws the API server's `StatusError` if the logs cannot be read. */
  logs(pod: Pod, container: string, { previous = false }: { previous?: boolean } = {}): LogLine[] {
    return containerLogs(this.layers.kubelet, pod, container, previous);
  }

  /** Calls `listener` for each new line of any container, and without a line when a container exits. */
  onLog(listener: LogListener): () => void {
    return this.layers.logs.listen(listener);
  }

  /** Whether the container runs at this instant, which its Pod's status shows only a moment later. */
  isRunning(pod: Pod, container: string): boolean {
    const run = this.layers.kubelet.runs.get(runUidOf(pod));
    return run !== undefined && isRunning(containerIn(run, container).current);
  }

  /** The lab's remark, if a stand-in takes the place of the container's image or command. */
  standInNote(pod: Pod, container: string): string | undefined {
    const run = this.layers.kubelet.runs.get(runUidOf(pod));
    const instance = run && containerIn(run, container).current;
    return instance && imageNote(instance.image, instance.launch.missing);
  }

  /** Resolves to the command's exit code. Throws a `StatusError`, whose message kubectl prints after `error: `. */
  exec(proc: Process, pod: Pod, container: string, argv: readonly string[], options: ExecOptions): Promise<number> {
    return execInContainer(this.layers.kubelet, proc, pod, container, argv, options);
  }

  /** The ways into the cluster's network from the learner's machine. */
  get network(): Pick<Layers['network'], 'connectFromOutside' | 'connectInPod'> {
    return this.layers.network;
  }

  /** Throws a `StatusError` if the API server cannot reach the Pod's kubelet. */
  dial(pod: Pod): void {
    dialKubelet(this.layers.kubelet, pod);
  }

  /** One entry for each running container. */
  usage(pod: Pod): ContainerUsage[] {
    const { runs, world } = this.layers.kubelet;
    return podUsage(world, runs, runUidOf(pod));
  }

  /** Undefined while the node's kubelet does not answer. */
  nodeUsage(name: string): Usage | undefined {
    const { runs, world } = this.layers.kubelet;
    return kubeletRuns(world, name) ? machineUsage(runs, knownMachine(world, name)) : undefined;
  }

  /** Registers the Node at once, and it turns Ready a moment later. Throws a `StatusError` for a bad spec. */
  addNode(spec: NodeSpec): void {
    addNode(this.layers.kubelet, spec);
  }

  /** Destroys the machine and deletes its Node. */
  removeNode(name: string): void {
    removeNode(this.layers.kubelet, this.layers.machines, name);
  }

  /** Makes the machine short of exactly these. */
  setShortages(name: string, shortOf: Shortage[]): void {
    setShortages(this.layers.kubelet, name, shortOf);
  }

  /** Destroys every machine, and makes others for an imported cluster. Their Nodes and Pods are for the caller to store. */
  replaceMachines(nodes: Node[], pods: ImportedPod[]): void {
    replaceMachines(this.layers.kubelet, this.layers.machines, nodes, pods);
  }

  stopNode(name: string): void {
    stopNode(this.layers.kubelet, this.layers.machines, name);
  }

  startNode(name: string): void {
    startNode(this.layers.kubelet, this.layers.machines, name);
  }

  nodeMachine(name: string): Machine {
    return this.layers.machines.get(name);
  }
}
