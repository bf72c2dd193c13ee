import { z } from 'zod/mini';
import { isObject } from '../../../base/json';
import { anyNumberSchema, stringMapSchema, timeSchema } from '../../../base/schemas';
import { defineTable } from '../../table-definition';
import type { core } from '../../types';
import type { World } from '../../world';

const taintSchema = z.object({
  key: z.string(),
  value: z.optional(z.string()),
  effect: z.string(),
  timeAdded: z.optional(z.string()),
});

/** What a node is made with. */
const nodeSpecSchema = z.object({
  name: z.string(),
  role: z.optional(z.enum(['control-plane', 'worker'])),
  labels: z.optional(stringMapSchema),
  /** A control-plane node that names none gets kubeadm's. */
  taints: z.optional(z.array(taintSchema)),
  cpu: z.optional(z.string()),
  memory: z.optional(z.string()),
  os: z.optional(z.string()),
});
export type NodeSpec = z.infer<typeof nodeSpecSchema>;

/** What a machine can run short of, in the order in which its kubelet attends to them. */
export const SHORTAGES = ['memory', 'disk', 'pid'] as const;
export type Shortage = (typeof SHORTAGES)[number];

const settingsSchema = z.object({ maxPods: z.optional(z.int()), staticPodPath: z.string(), verbosity: z.int() });
export type KubeletSettings = z.infer<typeof settingsSchema>;

/** The machine behind a Node: on kind, a Docker container. It outlives its Node object. */
const machineSchema = z.extend(nodeSpecSchema, {
  /** Counts from 0 in order of creation, and gives the address, the Pod range and the node's latency. */
  index: z.int(),
  id: z.string(),
  createdAt: timeSchema,
  powered: z.boolean(),
  /** When it was last started or stopped. */
  switchedAt: anyNumberSchema,
  /** Whether its kubelet reports to the API server: not while it is off, booting, or the service is stopped. */
  running: z.boolean(),
  /** When `running` last changed. */
  since: anyNumberSchema,
  /** Whether the Node was ever registered. The labels and taints that kubeadm adds come only the first time. */
  joined: z.boolean(),
  /** What its kubelet read as it started, if the file had been edited. */
  settings: z.optional(settingsSchema),
  /** Since when its kubelet cannot start. With an `error` systemd keeps trying; without one, the file is missing. */
  failure: z.optional(z.object({ at: timeSchema, error: z.optional(z.string()) })),
  /** What something other than a Pod has used up, so that no eviction frees it. Never empty. */
  shortOf: z.optional(z.array(z.enum(SHORTAGES))),
  /** The shortages that its kubelet reports. One that is over is still reported `until` a later time. */
  pressures: z.optional(z.array(z.object({ shortage: z.enum(SHORTAGES), until: z.optional(timeSchema) }))),
  /** For an imported node: what its real kubelet reported, and why it was not ready. */
  reports: z.optional(
    z.object({
      capacity: stringMapSchema,
      allocatable: stringMapSchema,
      addresses: z.array(z.object({ type: z.string(), address: z.string() })),
      nodeInfo: z.optional(z.custom<core.NodeSystemInfo>(isObject)),
    }),
  ),
  notReady: z.optional(z.object({ reason: z.string(), message: z.string() })),
});
export type MachineState = z.infer<typeof machineSchema>;

const MACHINES = defineTable({ name: 'hosts', row: machineSchema, keyOf: (machine) => machine.name });

export function findMachine(world: World, name: string): MachineState | undefined {
  return world.table(MACHINES).get(name);
}

/** For a node that must exist, such as the node of a Pod that a kubelet has admitted. */
export function knownMachine(world: World, name: string): MachineState {
  const machine = findMachine(world, name);
  if (!machine) throw new Error(`there is no node ${name}`);
  return machine;
}

export function kubeletRuns(world: World, node: string): boolean {
  return findMachine(world, node)?.running ?? false;
}

export function allMachines(world: World): MachineState[] {
  return world.table(MACHINES).values();
}

export function saveMachine(world: World, machine: MachineState): MachineState {
  world.table(MACHINES).set(machine.name, machine);
  return machine;
}

export function deleteMachine(world: World, name: string): void {
  world.table(MACHINES).delete(name);
}

export function capacityOf(machine: MachineState): { cpu: string; memory: string } {
  return { cpu: machine.cpu ?? '2', memory: machine.memory ?? '8Gi' };
}

export function addressOf({ index, reports }: MachineState): string {
  const reported = reports?.addresses.find(({ type }) => type === 'InternalIP');
  return reported?.address ?? `172.18.${(index + 2) >> 8}.${(index + 2) & 255}`;
}

/** The first three octets of the node's Pod range. After 256 nodes, the ranges go beyond kind's /16. */
export function podNetworkOf({ index }: Pick<MachineState, 'index'>): string {
  return `10.${244 + (index >> 8)}.${index & 255}`;
}
