import { KERNEL_VERSION } from '../../../sh/tools/machine';
import type { World } from '../../world';
import { directoryOf, type Directory } from './generated-files';
import { kernelSettings } from './kernel-settings';
import { knownMachine } from './state';
import { cpuCount, cpuSeconds, memoryFigures, type MachineStats } from './stats';

export type KernelFiles = Record<'dev' | 'proc' | 'sys', Directory>;

/** /proc, /sys and /dev, which a node shares with its containers. */
export function kernelFiles(world: World, node: string, hostname: string, stats: () => MachineStats): KernelFiles {
  const cpus = cpuCount(knownMachine(world, node));
  const network = { address: '02:42:ac:12:00:02\n', mtu: '1500\n', operstate: 'up\n' };
  return {
    dev: { null: '', zero: '', random: '', urandom: '', kmsg: '', shm: {} },
    proc: {
      cpuinfo: () => Array.from({ length: cpus }, (_, index) => processor(index, cpus)).join(''),
      meminfo: () => memoryInfo(stats()),
      loadavg: () => `${`${stats().load.toFixed(2)} `.repeat(3)}1/412 1873\n`,
      uptime: () => `${stats().uptimeSeconds.toFixed(2)} ${(stats().uptimeSeconds * cpus * 0.95).toFixed(2)}\n`,
      stat: () => statistics(stats()),
      version: `Linux version ${KERNEL_VERSION} #1 SMP PREEMPT_DYNAMIC\n`,
      mounts: 'overlay / overlay rw,relatime 0 0\nproc /proc proc rw,nosuid,nodev,noexec,relatime 0 0\n',
      sys: () =>
        settingFiles({
          ...kernelSettings(world, node),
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

/** /proc/sys has a file for each setting. */
function settingFiles(settings: Record<string, string>): Directory {
  return directoryOf(Object.entries(settings).map(([key, value]) => [key.replaceAll('.', '/'), `${value}\n`]));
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

function memoryInfo(stats: MachineStats): string {
  return Object.entries(memoryFigures(stats))
    .map(([name, bytes]) => `${`${name}:`.padEnd(15)} ${String(Math.floor(bytes / 1024)).padStart(8)} kB\n`)
    .join('');
}

function statistics(stats: MachineStats): string {
  const { user, system, idle } = cpuSeconds(stats);
  const ticks = (cpus: number): string =>
    [user, 0, system, idle, 0, 0, 0, 0, 0, 0].map((seconds) => Math.round(seconds * cpus * 100)).join(' ');
  const each = Array.from({ length: stats.cpus }, (_, index) => `cpu${index} ${ticks(1)}\n`).join('');
  return `cpu  ${ticks(stats.cpus)}\n${each}btime ${Math.floor(stats.bootedAt / 1000)}\n`;
}
