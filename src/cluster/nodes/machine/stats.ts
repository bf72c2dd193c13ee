import { DISK_KIB } from '../../../sh/tools/machine';
import { parseQuantity } from '../../api/quantity';
import { capacityOf, type MachineState } from './state';

export const DISK_BYTES = DISK_KIB.size * 1024;
/** What is left on a machine that is short of it. */
export const SCARCE = { memoryBytes: 60 * 2 ** 20, diskKiB: 1_224_044 };

/** In cores and bytes. */
export interface Usage {
  cpu: number;
  memory: number;
}

/** What a node's kernel would report at the moment `now`. */
export interface MachineStats {
  hostname: string;
  now: number;
  cpus: number;
  load: number;
  memoryBytes: number;
  usedBytes: number;
  freeDiskBytes: number;
  bootedAt: number;
  uptimeSeconds: number;
}

export function cpuCount(machine: MachineState): number {
  return Math.ceil(parseQuantity(capacityOf(machine).cpu));
}

export function freeDiskKiB({ shortOf }: MachineState): number {
  return shortOf?.includes('disk') ? SCARCE.diskKiB : DISK_KIB.available;
}

export function machineStats(machine: MachineState, usage: Usage, now: number): MachineStats {
  return {
    hostname: machine.name,
    now,
    cpus: cpuCount(machine),
    load: usage.cpu,
    memoryBytes: parseQuantity(capacityOf(machine).memory),
    usedBytes: usage.memory,
    freeDiskBytes: freeDiskKiB(machine) * 1024,
    bootedAt: machine.switchedAt,
    uptimeSeconds: (now - machine.switchedAt) / 1000,
  };
}

export function memoryFigures({ memoryBytes, usedBytes }: MachineStats): Record<string, number> {
  const available = Math.max(0, memoryBytes - usedBytes);
  const pages = (bytes: number): number => Math.floor(bytes / 4096) * 4096;
  return {
    MemTotal: memoryBytes,
    MemFree: pages(available * 0.7),
    MemAvailable: pages(available),
    Buffers: pages(available * 0.02),
    Cached: pages(available * 0.28),
    SwapTotal: 0,
    SwapFree: 0,
  };
}

/** Seconds that each CPU has spent in each mode. */
export function cpuSeconds({ cpus, load, uptimeSeconds }: MachineStats): {
  user: number;
  system: number;
  idle: number;
} {
  const busy = uptimeSeconds * Math.min(1, load / cpus);
  return { user: busy * 0.7, system: busy * 0.3, idle: uptimeSeconds - busy };
}
