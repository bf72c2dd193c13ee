import { parseQuantity } from '../../api/quantity';
import type { World } from '../../world';
import { imageOf } from '../images/catalog';
import { stressOf } from '../images/stress';
import { capacityOf, knownMachine, kubeletRuns, type MachineState } from '../machine/state';
import { SCARCE, type Usage } from '../machine/stats';
import { runningIn, type Instance, type PodRuns, type RunningContainer } from './pod-runs';

export interface ContainerUsage extends Usage {
  name: string;
  /** Bytes in its writable layer and its log. */
  disk: number;
}

const MIB = 2 ** 20;
const SHELL_SCRIPT: Usage = { cpu: 0.0004, memory: 0.4 * MIB };
const CONTAINER_DISK_BYTES = 48 * 1024;
/** The kubelet, containerd and systemd. */
const SYSTEM: Usage = { cpu: 0.022, memory: 118 * MIB };

function demandOf({ image, launch }: Instance): Usage {
  const { millicores, mebibytes } = imageOf(image).daemon ?? {};
  if (launch.runs === 'script' || millicores === undefined || mebibytes === undefined) return SHELL_SCRIPT;
  const extra = stressOf(launch.argv);
  return { cpu: millicores / 1000 + extra.cpu, memory: mebibytes * MIB + extra.memory };
}

export function daemonMemory(instance: Instance): number {
  return demandOf(instance).memory;
}

function containerUsage({ spec, instance }: RunningContainer): ContainerUsage {
  const { cpu, memory } = demandOf(instance);
  const limit = (resource: string): number => parseQuantity(spec.resources?.limits?.[resource] ?? 0) || Infinity;
  // Copies of one agent differ by a few percent, and each stays the same.
  const spread = 0.92 + Number.parseInt(instance.id.charAt(0), 16) / 200;
  return {
    name: spec.name,
    cpu: Math.min(cpu * spread, limit('cpu')),
    memory: Math.min(Math.round(memory * spread), limit('memory')),
    disk: CONTAINER_DISK_BYTES,
  };
}

export function podUsage(world: World, runs: PodRuns, uid: string): ContainerUsage[] {
  const run = runs.get(uid);
  return run && kubeletRuns(world, run.node) ? runningIn(run).map(containerUsage) : [];
}

export function machineUsage(runs: PodRuns, machine: MachineState): Usage {
  const all = [SYSTEM, ...runs.on(machine.name).flatMap(runningIn).map(containerUsage)];
  const total = (resource: keyof Usage): number =>
    Math.min(
      all.reduce((sum, usage) => sum + usage[resource], 0),
      parseQuantity(capacityOf(machine)[resource]),
    );
  const whenShort = parseQuantity(capacityOf(machine).memory) - SCARCE.memoryBytes;
  return { cpu: total('cpu'), memory: Math.max(total('memory'), machine.shortOf?.includes('memory') ? whenShort : 0) };
}

/** In bytes. Without a limit, a container can take all that the node has. */
export function memoryLimit(world: World, { run, spec }: RunningContainer): number {
  return (
    parseQuantity(spec.resources?.limits?.memory ?? 0) ||
    parseQuantity(capacityOf(knownMachine(world, run.node)).memory)
  );
}
