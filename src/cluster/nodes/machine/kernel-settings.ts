import { stringMapSchema } from '../../../base/schemas';
import { defineTable } from '../../table-definition';
import type { World } from '../../world';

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

/** What has been set on each node since it booted. */
const KERNEL_SETTINGS = defineTable({ name: 'kernel-settings', row: stringMapSchema });

export function isKernelSetting(key: string): boolean {
  return Object.hasOwn(DEFAULTS, key);
}

export function kernelSettings(world: World, node: string): Record<string, string> {
  return { ...DEFAULTS, ...world.table(KERNEL_SETTINGS).get(node) };
}

export function changeKernelSetting(world: World, node: string, key: string, value: string): void {
  world.table(KERNEL_SETTINGS).set(node, { ...kernelSettings(world, node), [key]: value });
}

export function resetKernelSettings(world: World, node: string): void {
  world.table(KERNEL_SETTINGS).delete(node);
}
