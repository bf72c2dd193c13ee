import { parseQuantity } from '../../api/quantity';
import { knownHost, type Kubelet } from '../kubelet/context';
import { machineUsage } from '../runtime/usage';
import type { Directory } from './generated-files';
import { capacityOf, KERNEL_VERSION } from './state';
import { settingFiles } from '../programs/sysctl';

export const DISK_BYTES = 61_202_244 * 1024;

/** What a node's kernel would say of it at this moment. */
export interface Vitals {
  cpus: number;
  load: number;
  memoryBytes: number;
  usedBytes: number;
  bootedAt: number;
  uptimeSeconds: number;
}

export function vitalsOf(kubelet: Kubelet, node: string): Vitals {
  const host = knownHost(kubelet, node);
  const { cpu, memory } = capacityOf(host);
  const usage = machineUsage(kubelet, host);
  return {
    cpus: Math.ceil(parseQuantity(cpu)),
    load: usage.cpu,
    memoryBytes: parseQuantity(memory),
    usedBytes: usage.memory,
    bootedAt: host.switchedAt,
    uptimeSeconds: (kubelet.world.now - host.switchedAt) / 1000,
  };
}

/** /proc, /sys and /dev, which a node shares with its containers. */
export function kernelFiles(
  kubelet: Kubelet,
  node: string,
  hostname: string,
): Record<'dev' | 'proc' | 'sys', Directory> {
  const vitals = (): Vitals => vitalsOf(kubelet, node);
  const cpus = Math.ceil(parseQuantity(capacityOf(knownHost(kubelet, node)).cpu));
  const network = { address: '02:42:ac:12:00:02\n', mtu: '1500\n', operstate: 'up\n' };
  return {
    dev: { null: '', zero: '', random: '', urandom: '', kmsg: '', shm: {} },
    proc: {
      cpuinfo: () => Array.from({ length: cpus }, (_, index) => processor(index, cpus)).join(''),
      meminfo: () => memoryInfo(vitals()),
      loadavg: () => `${`${vitals().load.toFixed(2)} `.repeat(3)}1/412 1873\n`,
      uptime: () => `${vitals().uptimeSeconds.toFixed(2)} ${(vitals().uptimeSeconds * cpus * 0.95).toFixed(2)}\n`,
      stat: () => statistics(vitals()),
      version: `Linux version ${KERNEL_VERSION} #1 SMP PREEMPT_DYNAMIC\n`,
      mounts: 'overlay / overlay rw,relatime 0 0\nproc /proc proc rw,nosuid,nodev,noexec,relatime 0 0\n',
      sys: () =>
        settingFiles(kubelet, node, {
          'kernel.hostname': hostname,
          'kernel.osrelease': KERNEL_VERSION,
          'kernel.ostype': 'Linux',
        }),
    },
    sys: {
      block: {},
      class: { net: { eth0: network, lo: { ...network, address: '00:00:00:00:00:00\n', mtu: '65536\n' } } },
      devices: { system: { cpu: { online: cpus > 1 ? `0-${cpus - 1}\n` : '0\n' } } },
      fs: { bpf: {}, cgroup: {} },
      kernel: { debug: {} },
      module: {},
    },
  };
}

function processor(index: number, count: number): string {
  return `processor\t: ${index}
vendor_id\t: AuthenticAMD
cpu family\t: 25
model\t\t: 1
model name\t: AMD EPYC 7763 64-Core Processor
cpu MHz\t\t: 2445.406
cache size\t: 512 KB
core id\t\t: ${index}
cpu cores\t: ${count}

`;
}

export function memoryFigures({ memoryBytes, usedBytes }: Vitals): Record<string, number> {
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

function memoryInfo(vitals: Vitals): string {
  return Object.entries(memoryFigures(vitals))
    .map(([name, bytes]) => `${`${name}:`.padEnd(15)} ${String(Math.floor(bytes / 1024)).padStart(8)} kB\n`)
    .join('');
}

/** Seconds that each CPU has spent in each mode. */
export function cpuSeconds({ cpus, load, uptimeSeconds }: Vitals): { user: number; system: number; idle: number } {
  const busy = uptimeSeconds * Math.min(1, load / cpus);
  return { user: busy * 0.7, system: busy * 0.3, idle: uptimeSeconds - busy };
}

function statistics(vitals: Vitals): string {
  const { user, system, idle } = cpuSeconds(vitals);
  const ticks = (cpus: number): string =>
    [user, 0, system, idle, 0, 0, 0, 0, 0, 0].map((seconds) => Math.round(seconds * cpus * 100)).join(' ');
  const each = Array.from({ length: vitals.cpus }, (_, index) => `cpu${index} ${ticks(1)}\n`).join('');
  return `cpu  ${ticks(vitals.cpus)}\n${each}btime ${Math.floor(vitals.bootedAt / 1000)}\n`;
}
