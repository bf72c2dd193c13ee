import { CommandError, notSimulated } from '../errors';
import { MountedFileSystem } from '../files';
import { isWithin, resolvePath } from '../paths';
import { joinLines, splitLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import { strftime } from '../text/time';
import type { Process, Program } from '../types';
import { humanSize } from './ls';
import { argsOf, forEachOperand, isBusybox, print } from './tool';

/** kind's nodes are containers, so they and their Pods share the workstation's kernel and disk. */
export const KERNEL_VERSION = '6.8.0-90-generic';
export const DISK_KIB = { size: 61_202_244, used: 18_360_672, available: 39_700_252 };

function readOptional({ fs }: Process, path: string): string {
  const entry = fs.stat(path);
  return entry?.type === 'file' ? entry.text : '';
}

/** A name from `/etc/passwd` or `/etc/group`. */
function nameOf(proc: Process, file: 'passwd' | 'group', id: number): string | undefined {
  const rows = splitLines(readOptional(proc, `/etc/${file}`)).map((line) => line.split(':'));
  return rows.find((fields) => fields[2] === `${id}`)?.[0] ?? (id === 0 ? 'root' : undefined);
}

const userName = (proc: Process): string | undefined =>
  proc.machine.user.name ?? nameOf(proc, 'passwd', proc.machine.user.uid);

const id: Program = (proc) => {
  const { flags } = parseOptions(argsOf(proc), 'gGnu');
  const { uid, gid, groups = [] } = proc.machine.user;
  const all = [...new Set([gid, ...groups])].sort((a, b) => a - b);
  const [user, group] = [userName(proc), nameOf(proc, 'group', gid)];
  if (flags.has('u')) return print(proc, `${(flags.has('n') && user) || uid}\n`);
  const shown = (number: number): string | number => (flags.has('n') && nameOf(proc, 'group', number)) || number;
  if (flags.size > 0) return print(proc, `${(flags.has('G') ? all : [gid]).map(shown).join(' ')}\n`);
  const label = (number: number, name?: string): string => (name ? `${number}(${name})` : `${number}`);
  const memberships = all.map((number) => label(number, nameOf(proc, 'group', number))).join(',');
  return print(proc, `uid=${label(uid, user)} gid=${label(gid, group)} groups=${memberships}\n`);
};

const uname: Program = (proc) => {
  const { flags } = parseOptions(argsOf(proc), 'amnorsv', { long: { all: 'a', machine: 'm', 'kernel-release': 'r' } });
  const facts = { s: 'Linux', n: proc.machine.hostname, r: KERNEL_VERSION, v: '#1 SMP', m: 'x86_64', o: 'GNU/Linux' };
  const chosen = Object.entries(facts).filter(([letter]) => flags.has(letter) || flags.has('a'));
  return print(proc, `${chosen.map(([, fact]) => fact).join(' ') || facts.s}\n`);
};

const hostname: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'fiIs');
  const name = proc.machine.hostname;
  if (operands.length > 0) throw new CommandError('sethostname: Operation not permitted');
  if (!flags.has('i') && !flags.has('I')) return print(proc, `${name}\n`);
  const hosts = splitLines(readOptional(proc, '/etc/hosts')).map((line) => line.split(/\s+/));
  return print(proc, `${hosts.find((fields) => fields.includes(name))?.[0] ?? '127.0.0.1'}\n`);
};

/** Shallowest first. */
function mountsOf({ machine: { fs } }: Process): { path: string; device: string; readOnly?: boolean }[] {
  const mounts = fs instanceof MountedFileSystem ? fs.mounts.toReversed() : [];
  const deviceOf = (path: string): string => (path === '/proc' ? 'proc' : 'overlay');
  return [{ path: '/' }, ...mounts].map((mount) => ({ ...mount, device: deviceOf(mount.path) }));
}

const df: Program = async (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'hkP');
  const mounts = mountsOf(proc).filter(({ device }) => device !== 'proc');
  const paths = operands.length > 0 ? [] : mounts.map(({ path }) => path);
  const exitCode = await forEachOperand(proc, operands, ['%', '%'], (operand) => {
    const path = resolvePath(proc.cwd, operand);
    if (!proc.fs.stat(path)) proc.fs.read(path);
    paths.push(mounts.findLast((mount) => isWithin(path, mount.path))?.path ?? '/');
  });
  const [isHuman, isWide] = [flags.has('h'), isBusybox(proc) || !flags.has('h')];
  const row = (device: string, cells: string[], use: string, path: string): string =>
    `${device.padEnd(isBusybox(proc) ? 20 : 14)}${cells.map((cell) => cell.padStart(isWide ? 10 : 6)).join('')} ${use.padStart(4)} ${path}`;
  const usable = DISK_KIB.used + DISK_KIB.available;
  const available = proc.machine.freeDiskKiB?.() ?? DISK_KIB.available;
  const used = usable - available;
  const sizes = [DISK_KIB.size, used, available].map((kib) =>
    isHuman ? humanSize(kib * 1024, isBusybox(proc)) : `${kib}`,
  );
  const use = `${Math.ceil((100 * used) / usable)}%`;
  const header = row(
    'Filesystem',
    [isHuman ? 'Size' : '1K-blocks', 'Used', isWide ? 'Available' : 'Avail'],
    'Use%',
    'Mounted on',
  );
  print(proc, joinLines([header, ...paths.map((path) => row('overlay', sizes, use, path))]));
  return exitCode;
};

const free: Program = (proc) => {
  const { flags } = parseOptions(argsOf(proc), 'ghkm');
  const facts = readOptional(proc, '/proc/meminfo');
  if (!facts) throw new CommandError("can't open '/proc/meminfo': No such file or directory");
  const kib = (name: string): number => Number(new RegExp(`^${name}: +(\\d+)`, 'm').exec(facts)?.[1] ?? 0);
  const show = (value: number): string =>
    flags.has('h')
      ? humanSize(value * 1024, true)
      : `${Math.floor(value / (flags.has('g') ? 2 ** 20 : flags.has('m') ? 1024 : 1))}`;
  const [total, unused, cache] = [kib('MemTotal'), kib('MemFree'), kib('Buffers') + kib('Cached')];
  const rows = [
    ['', 'total', 'used', 'free', 'shared', 'buff/cache', 'available'],
    ['Mem:', ...[total, total - unused - cache, unused, kib('Shmem'), cache, kib('MemAvailable')].map(show)],
    ['Swap:', ...[0, 0, 0].map(show)],
  ];
  return print(
    proc,
    joinLines(rows.map(([name = '', ...cells]) => name.padEnd(7) + cells.map((cell) => cell.padStart(12)).join(''))),
  );
};

const uptime: Program = (proc) => {
  const minutes = Math.floor((parseFloat(readOptional(proc, '/proc/uptime')) || 0) / 60);
  const up =
    minutes < 60
      ? `${minutes} min`
      : `${String(Math.floor(minutes / 60)).padStart(2)}:${String(minutes % 60).padStart(2, '0')}`;
  const load = (readOptional(proc, '/proc/loadavg') || '0.00 0.00 0.00').split(' ', 3).join(', ');
  return print(proc, ` ${strftime('%T', proc.now())} up ${up},  0 users,  load average: ${load}\n`);
};

export const MACHINE_TOOLS: Record<string, Program> = {
  id,
  uname,
  hostname,
  df,
  free,
  uptime,
  arch: (proc) => proc.run(['uname', '-m']),
  nproc: (proc) => print(proc, `${readOptional(proc, '/proc/cpuinfo').match(/^processor/gm)?.length ?? 1}\n`),
  whoami: (proc) => {
    const [name, { uid }] = [userName(proc), proc.machine.user];
    if (name) return print(proc, `${name}\n`);
    throw new CommandError(isBusybox(proc) ? `unknown uid ${uid}` : `cannot find name for user ID ${uid}`);
  },
  mount: (proc) => {
    if (proc.argv.length > 1) throw notSimulated('mounting');
    const lines = mountsOf(proc).map(
      ({ path, device, readOnly }) => `${device} on ${path} type ${device} (${readOnly ? 'ro' : 'rw'},relatime)`,
    );
    return print(proc, joinLines(lines));
  },
};
