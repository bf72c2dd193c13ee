import { own } from '../../../base/json';
import { stringMapSchema } from '../../../base/schemas';
import { CommandError, notSimulated } from '../../../sh/errors';
import { parseOptions } from '../../../sh/text/options';
import { argsOf, print, requireOperands } from '../../../sh/tools/tool';
import type { Process } from '../../../sh/types';
import { defineTable } from '../../table-definition';
import type { Kubelet } from '../kubelet/context';
import { siteOf } from './installed';
import { directoryOf, type Directory } from '../machine/generated-files';

/** What has been set on each node since it booted. */
export const KERNEL_SETTINGS = defineTable({ name: 'kernel-settings', row: stringMapSchema });

/** The settings that node-tuning DaemonSets usually change. The lab keeps their values, and acts on none. */
const DEFAULTS: Record<string, string> = {
  'fs.aio-max-nr': '65536',
  'fs.file-max': '9223372036854775807',
  'fs.inotify.max_user_instances': '128',
  'fs.inotify.max_user_watches': '65536',
  'kernel.pid_max': '4194304',
  'net.core.somaxconn': '4096',
  'net.ipv4.ip_forward': '1',
  'net.ipv4.tcp_keepalive_time': '7200',
  'vm.max_map_count': '65530',
  'vm.overcommit_memory': '1',
  'vm.swappiness': '60',
};

function settingsOf({ world }: Kubelet, node: string): Record<string, string> {
  return { ...DEFAULTS, ...world.table(KERNEL_SETTINGS).get(node) };
}

/** /proc/sys, with the `others` that cannot be set. */
export function settingFiles(kubelet: Kubelet, node: string, others: Record<string, string>): Directory {
  const settings = Object.entries({ ...settingsOf(kubelet, node), ...others });
  return directoryOf(settings.map(([key, value]) => [key.replaceAll('.', '/'), `${value}\n`]));
}

export function sysctl(proc: Process): number {
  const { kubelet, node, container } = siteOf(proc);
  const { flags, operands } = parseOptions(argsOf(proc), 'nqw');
  requireOperands(operands, 1, 'setting');
  const privileged = !container || kubelet.runs.running(container)?.spec.securityContext?.privileged;
  for (const operand of operands) {
    const [key = '', value] = operand.split(/=(.*)/s);
    if (!own(DEFAULTS, key)) throw notSimulated(`the setting ${key}`);
    if (value !== undefined && !privileged) throw new CommandError(`error setting key '${key}': Read-only file system`);
    if (value !== undefined)
      kubelet.tasks.perform(`sysctl ${key}`, () =>
        kubelet.world.table(KERNEL_SETTINGS).set(node, { ...settingsOf(kubelet, node), [key]: value }),
      );
    const current = value ?? proc.fs.read(`/proc/sys/${key.replaceAll('.', '/')}`).trimEnd();
    if (!flags.has('q')) print(proc, flags.has('n') ? `${current}\n` : `${key} = ${current}\n`);
  }
  return 0;
}
