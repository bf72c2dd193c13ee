import { KERNEL_VERSION } from '../../../sh/tools/machine';
import { cpuSeconds, DISK_BYTES, memoryFigures, type MachineStats } from '../machine/stats';

type Sample = number | [labels: string, value: number][];

/** As Go prints a float. */
function formatValue(value: number): string {
  const rounded = Math.round(value * 100) / 100;
  return rounded < 1e6 ? String(rounded) : rounded.toExponential().replace(/e\+(\d)$/, 'e+0$1');
}

function family(name: string, help: string, sample: Sample): string {
  const samples = typeof sample === 'number' ? [['', sample] as const] : sample;
  const lines = samples.map(([labels, value]) => `${name}${labels && `{${labels}}`} ${formatValue(value)}\n`);
  return `# HELP ${name} ${help}\n# TYPE ${name} ${name.endsWith('_total') ? 'counter' : 'gauge'}\n${lines.join('')}`;
}

/** A selection of node-exporter's metrics, which agree with the node's /proc and with `kubectl top`. */
export function nodeMetrics(stats: MachineStats): string {
  const { idle, system, user } = cpuSeconds(stats);
  const cpus = Array.from({ length: stats.cpus }, (_, cpu) =>
    Object.entries({ idle, iowait: 0, system, user }).map(([mode, seconds]): [string, number] => [
      `cpu="${cpu}",mode="${mode}"`,
      seconds,
    ]),
  );
  const disk = 'device="/dev/vda1",fstype="ext4",mountpoint="/"';
  const traffic = (perSecond: number): Sample => [['device="eth0"', Math.round(stats.uptimeSeconds * perSecond)]];
  return [
    family('go_goroutines', 'Number of goroutines that currently exist.', 8),
    family('node_boot_time_seconds', 'Node boot time, in unixtime.', Math.floor(stats.bootedAt / 1000)),
    family('node_cpu_seconds_total', 'Seconds the CPUs spent in each mode.', cpus.flat()),
    family('node_filesystem_avail_bytes', 'Filesystem space available to non-root users in bytes.', [
      [disk, stats.freeDiskBytes],
    ]),
    family('node_filesystem_size_bytes', 'Filesystem size in bytes.', [[disk, DISK_BYTES]]),
    ...[1, 15, 5].map((minutes) => family(`node_load${minutes}`, `${minutes}m load average.`, stats.load)),
    ...Object.entries(memoryFigures(stats))
      .map(([name, bytes]) => family(`node_memory_${name}_bytes`, `Memory information field ${name}_bytes.`, bytes))
      .sort(),
    family('node_network_receive_bytes_total', 'Network device statistic receive_bytes.', traffic(2140)),
    family('node_network_transmit_bytes_total', 'Network device statistic transmit_bytes.', traffic(870)),
    family('node_time_seconds', 'System time in seconds since epoch (1970).', stats.now / 1000),
    family('node_uname_info', 'Labeled system information as provided by the uname system call.', [
      [`machine="x86_64",nodename="${stats.hostname}",release="${KERNEL_VERSION}",sysname="Linux"`, 1],
    ]),
  ].join('');
}
