import { FileError } from '../errors';
import { joinPath, resolvePath } from '../paths';
import { joinLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import { strftime } from '../text/time';
import type { FileEntry, Process, Program } from '../types';
import { argsOf, forEachOperand, isBusybox, print } from './tool';

const TERMINAL_COLUMNS = 80;
const BLOCK = 4096;

type Row = [name: string, entry: FileEntry];
type Flags = Map<string, string>;

function sizeOf(entry: FileEntry): number {
  if (entry.type === 'directory') return BLOCK;
  return new TextEncoder().encode(entry.type === 'file' ? entry.text : entry.target).length;
}

export function humanSize(bytes: number, alwaysDecimal: boolean): string {
  const power = Math.floor(Math.log2(bytes || 1) / 10);
  const value = bytes / 1024 ** power;
  return power === 0 ? `${bytes}` : `${value.toFixed(alwaysDecimal || value < 10 ? 1 : 0)}${'KMGT'.charAt(power - 1)}`;
}

function longRows(proc: Process, rows: Row[], flags: Flags): string[] {
  const { flavor, user } = proc.machine;
  // Files have no owners. On the workstation they are shown as the learner's.
  const owner = flavor === 'bash' ? (user.name ?? 'root') : 'root';
  const sizes = rows.map(([, entry]) =>
    flags.has('h') ? humanSize(sizeOf(entry), isBusybox(proc)) : `${sizeOf(entry)}`,
  );
  const width = isBusybox(proc) ? 9 : sizes.reduce((widest, size) => Math.max(widest, size.length), 0);
  return rows.map(([name, entry], index) => {
    const rights = 'rwxrwxrwx'.replace(/./g, (letter, bit: number) => (entry.mode & (0o400 >> bit) ? letter : '-'));
    const links = entry.type === 'directory' ? '2' : '1';
    const owners = isBusybox(proc)
      ? `${links.padStart(4)} ${owner.padEnd(8)} ${owner.padEnd(8)}`
      : `${links} ${owner} ${owner}`;
    const mode = { file: '-', directory: 'd', link: 'l' }[entry.type] + rights;
    const target = entry.type === 'link' ? ` -> ${entry.target}` : '';
    return `${mode} ${owners} ${sizes[index]?.padStart(width)} ${strftime('%b %e %R', entry.modified)} ${name}${target}`;
  });
}

/** Fills columns downward, in as few rows as fit. */
function inColumns(names: string[]): string[] {
  for (let height = 1; ; height++) {
    const columns = Array.from({ length: Math.ceil(names.length / height) }, (_, i) =>
      names.slice(i * height, (i + 1) * height),
    );
    const widths = columns.map((column) => Math.max(...column.map((name) => name.length + 2)));
    if (columns.length > 1 && widths.reduce((sum, width) => sum + width) > TERMINAL_COLUMNS) continue;
    const line = (row: number): string =>
      columns.map((column, i) => (column[row] ?? '').padEnd(widths[i] ?? 0)).join('');
    return names.slice(0, height).map((_, row) => line(row).trimEnd());
  }
}

function format(proc: Process, unsorted: Row[], flags: Flags): string {
  const rank = (entry: FileEntry): number => (flags.has('t') ? entry.modified : flags.has('S') ? sizeOf(entry) : 0);
  const isMarked = flags.has('F') || flags.has('p');
  const rows = unsorted
    .toSorted(([, a], [, b]) => rank(b) - rank(a))
    .map(([name, entry]): Row => [isMarked && entry.type === 'directory' ? `${name}/` : name, entry]);
  if (flags.has('r')) rows.reverse();
  if (flags.has('l')) return joinLines(longRows(proc, rows, flags));
  const names = rows.map(([name]) => name);
  return joinLines(proc.stdout.isTerminal && !flags.has('1') ? inColumns(names) : names);
}

function listDirectory(proc: Process, directory: string, flags: Flags, isTitled: boolean): string[] {
  const path = resolvePath(proc.cwd, directory);
  const names = proc.fs.list(path).filter((name) => !name.startsWith('.') || flags.has('a') || flags.has('A'));
  const rows = [...(flags.has('a') ? ['.', '..'] : []), ...names].flatMap((name): Row[] => {
    const entry = proc.fs.stat(resolvePath(path, name), /^\.\.?$/.test(name) ? undefined : { follow: false });
    return entry ? [[name, entry]] : [];
  });
  const blocks = rows.reduce(
    (sum, [, entry]) => sum + (entry.type === 'link' ? 0 : Math.ceil(sizeOf(entry) / BLOCK)),
    0,
  );
  const total = flags.has('l')
    ? `total ${flags.has('h') ? humanSize(blocks * BLOCK, isBusybox(proc)) : blocks * 4}\n`
    : '';
  const below = rows.filter(([name, entry]) => flags.has('R') && entry.type === 'directory' && names.includes(name));
  return [
    (isTitled ? `${directory}:\n` : '') + total + format(proc, rows, flags),
    ...below.flatMap(([name]) => listDirectory(proc, joinPath(directory, name), flags, true)),
  ];
}

export const ls: Program = async (proc) => {
  const args = argsOf(proc).filter((arg) => !arg.startsWith('--color'));
  const { flags, operands } = parseOptions(args, '1aACdFhlLprRSt', { long: { all: 'a' } });
  const [files, directories]: [Row[], string[]] = [[], []];
  const showsLinks = (operand: string): boolean => flags.has('l') && !flags.has('L') && !operand.endsWith('/');
  const failed = await forEachOperand(
    proc,
    operands.length > 0 ? operands.sort() : ['.'],
    ["cannot access '%'", '%'],
    (operand) => {
      const entry = proc.fs.stat(resolvePath(proc.cwd, operand), showsLinks(operand) ? { follow: false } : undefined);
      if (!entry || !operand) throw new FileError('ENOENT');
      if (entry.type === 'directory' && !flags.has('d')) directories.push(operand);
      else files.push([operand, entry]);
    },
  );
  const sections = directories.flatMap((path) =>
    listDirectory(proc, path, flags, operands.length > 1 || flags.has('R')),
  );
  print(proc, [...(files.length > 0 ? [format(proc, files, flags)] : []), ...sections].join('\n'));
  return failed && (isBusybox(proc) ? 1 : 2);
};
