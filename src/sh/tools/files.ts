import { Random } from '../../base/random';
import { CommandError, FileError } from '../errors';
import { baseName, isWithin, joinPath, parentOf, resolvePath } from '../paths';
import { parseOptions } from '../text/options';
import type { FileSystem, Process, Program } from '../types';
import { argsOf, forEachOperand, isBusybox, print, requireOperands, warn } from './tool';

const NO_FOLLOW = { follow: false } as const;
const LONG = { recursive: 'r', force: 'f', parents: 'p', verbose: 'v', symbolic: 's' };

const absolute = (proc: Process, path: string): string => resolvePath(proc.cwd, path);

function copyTree(fs: FileSystem, from: string, to: string, follow: boolean): void {
  const entry = fs.stat(from, follow ? undefined : NO_FOLLOW);
  if (!entry) throw new FileError('ENOENT');
  if (entry.type === 'link') return fs.link(to, entry.target);
  const isNew = !fs.stat(to);
  if (entry.type === 'file') fs.write(to, fs.read(from));
  else {
    if (isNew) fs.makeDirectory(to);
    for (const name of fs.list(from)) copyTree(fs, joinPath(from, name), joinPath(to, name), false);
  }
  if (isNew) fs.changeMode(to, entry.mode);
}

/** `cp` and `mv`. */
const transfer: Program = async (proc) => {
  const { fs } = proc;
  const isMove = baseName(proc.argv[0] ?? '') === 'mv';
  const { flags, operands } = parseOptions(argsOf(proc), isMove ? 'fnv' : 'afnpLrRv', { long: LONG });
  requireOperands(operands, 1, 'file operand');
  requireOperands(operands, 2, `destination file operand after '${operands[0]}'`);
  const target = operands.pop() as string;
  const isIntoDirectory = fs.stat(absolute(proc, target))?.type === 'directory';
  if (operands.length > 1 && !isIntoDirectory) throw new CommandError(`target '${target}': Not a directory`);
  const isRecursive = isMove || ['r', 'R', 'a'].some((letter) => flags.has(letter));
  let exitCode = 0;
  for (const source of operands) {
    const name = isIntoDirectory ? joinPath(target, baseName(source)) : target;
    const [from, to] = [absolute(proc, source), absolute(proc, name)];
    const entry = fs.stat(from, isRecursive ? NO_FOLLOW : undefined);
    const cannot = isBusybox(proc) ? "can't" : 'cannot';
    let problem: string | undefined;
    if (!entry)
      problem = `${cannot} ${isMove && isBusybox(proc) ? 'rename' : 'stat'} '${source}': No such file or directory`;
    else if (entry.type === 'directory' && !isRecursive) problem = `-r not specified; omitting directory '${source}'`;
    else if (from === to) problem = `'${source}' and '${name}' are the same file`;
    else if (isWithin(to, from)) problem = `${cannot} ${isMove ? 'move' : 'copy'} '${source}' into itself, '${name}'`;
    if (problem) warn(proc, problem);
    exitCode ||= Number(Boolean(problem));
    if (problem || (flags.has('n') && fs.stat(to))) continue;
    const failure = isMove ? `cannot move '${source}' to '%'` : "cannot create regular file '%'";
    const failed = await forEachOperand(proc, [name], [failure, "can't create '%'"], () => {
      if (name.endsWith('/') && entry?.type !== 'directory') throw new FileError('ENOTDIR');
      copyTree(fs, from, to, !isRecursive);
      if (isMove) fs.remove(from, { recursive: true });
      if (flags.has('v')) print(proc, `${isMove ? 'renamed ' : ''}'${source}' -> '${name}'\n`);
    });
    exitCode ||= failed;
  }
  return exitCode;
};

const rm: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'frRv', { long: LONG });
  const recursive = flags.has('r') || flags.has('R');
  if (!flags.has('f')) requireOperands(operands, 1);
  return forEachOperand(proc, operands, ["cannot remove '%'", "can't remove '%'"], (operand) => {
    const path = absolute(proc, operand);
    const entry = operand ? proc.fs.stat(path, NO_FOLLOW) : undefined;
    if (!entry && flags.has('f')) return;
    if (!entry) throw new FileError('ENOENT');
    if (entry.type === 'directory' && !recursive) throw new FileError('EISDIR');
    if (/^\.\.?$/.test(baseName(operand)))
      throw new CommandError(`refusing to remove '.' or '..' directory: skipping '${operand}'`);
    if (path === '/' && !isBusybox(proc)) throw new CommandError("it is dangerous to operate recursively on '/'");
    proc.fs.remove(path, { recursive });
    if (flags.has('v')) print(proc, `removed '${operand}'\n`);
  });
};

/** Applies `755` or `u+x,go-w`. */
function changedMode(mode: number, change: string): number {
  if (/^[0-7]{1,4}$/.test(change)) return parseInt(change, 8);
  return change.split(',').reduce((current, clause) => {
    const [, who, operator, what = ''] = /^([ugoa]*)([-+=])([rwxX]*)$/.exec(clause) ?? [];
    if (who === undefined) throw new CommandError(`invalid mode: '${change}'`);
    const bitsOf = (text: string, bits: Record<string, number>): number =>
      text.split('').reduce((sum, letter) => sum | (bits[letter] ?? 0), 0);
    const mask = bitsOf(who, { u: 0o700, g: 0o70, o: 0o7, a: 0o777 }) || 0o755;
    const bits = bitsOf(what, { r: 0o444, w: 0o222, x: 0o111, X: 0o111 }) & mask;
    return operator === '+' ? current | bits : operator === '-' ? current & ~bits : (current & ~mask) | bits;
  }, mode);
}

const chmod: Program = (proc) => {
  const [change = '', ...operands] = argsOf(proc).filter((arg) => arg !== '-R');
  requireOperands(operands, 1);
  const apply = (path: string): void => {
    const entry = proc.fs.stat(path);
    proc.fs.changeMode(path, changedMode(entry?.mode ?? 0, change));
    if (proc.argv.includes('-R') && proc.fs.stat(path, NO_FOLLOW)?.type === 'directory')
      for (const name of proc.fs.list(path)) apply(joinPath(path, name));
  };
  return forEachOperand(proc, operands, ["cannot access '%'", '%'], (operand) => apply(absolute(proc, operand)));
};

/** Files have no owners, so `chown` gives every user access instead. */
const chown: Program = (proc) => {
  const [owner = '', ...operands] = parseOptions(argsOf(proc), 'Rfh').operands;
  requireOperands(operands, 1);
  return forEachOperand(proc, operands, ["cannot access '%'", '%'], (operand) => {
    const path = absolute(proc, operand);
    const mode = proc.fs.stat(path)?.mode ?? 0;
    if (proc.machine.user.uid !== 0) throw new CommandError(`${operand}: Operation not permitted`);
    proc.fs.changeMode(path, /^(0|root)\b/.test(owner) ? mode : mode | 0o006);
    proc.note('Files have no owners in this lab: chown lets every user read and write instead.');
  });
};

const ln: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'fns', { long: LONG });
  requireOperands(operands, 1, 'file operand');
  if (!flags.has('s')) throw new CommandError('a hard link is not simulated in this lab; use -s');
  const [target = '', name = '.'] = operands;
  const isDirectory = proc.fs.stat(absolute(proc, name), flags.has('n') ? NO_FOLLOW : undefined)?.type === 'directory';
  const link = isDirectory ? joinPath(name, baseName(target)) : name;
  return forEachOperand(proc, [link], ["failed to create symbolic link '%'", '%'], () => {
    if (flags.has('f') && proc.fs.stat(absolute(proc, link), NO_FOLLOW)) proc.fs.remove(absolute(proc, link));
    proc.fs.link(absolute(proc, link), target);
  });
};

function canonical(fs: FileSystem, path: string): string {
  if (path === '/') return path;
  const step = joinPath(canonical(fs, parentOf(path)), baseName(path));
  const entry = fs.stat(step, NO_FOLLOW);
  return entry?.type === 'link' && fs.stat(step) ? canonical(fs, resolvePath(parentOf(step), entry.target)) : step;
}

const mktemp: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'dt');
  const template =
    flags.has('t') || operands.length === 0 ? `/tmp/${operands[0] ?? 'tmp.XXXXXXXXXX'}` : operands.join('');
  if (!template.includes('XXX')) throw new CommandError(`too few X's in template '${template}'`);
  const random = new Random(proc.now() | 0);
  const draw = (): string =>
    template.replace(/X{3,}/, (marks) => random.text('abcdefghijklmnopqrstuvwxyz0123456789', marks.length));
  let path = draw();
  while (proc.fs.stat(absolute(proc, path))) path = draw();
  if (flags.has('d')) proc.fs.makeDirectory(absolute(proc, path));
  else proc.fs.write(absolute(proc, path), '');
  return print(proc, `${path}\n`);
};

export const FILE_TOOLS: Record<string, Program> = {
  cp: transfer,
  mv: transfer,
  rm,
  chmod,
  chown,
  ln,
  mktemp,
  mkdir: (proc) => {
    const { flags, operands } = parseOptions(argsOf(proc), 'm:p', { long: LONG });
    requireOperands(operands, 1);
    return forEachOperand(proc, operands, ["cannot create directory '%'", "can't create directory '%'"], (operand) => {
      proc.fs.makeDirectory(absolute(proc, operand), { parents: flags.has('p') });
      if (flags.has('m')) proc.fs.changeMode(absolute(proc, operand), changedMode(0o755, flags.get('m') ?? ''));
    });
  },
  rmdir: (proc) => {
    const { operands } = parseOptions(argsOf(proc), '');
    requireOperands(operands, 1);
    return forEachOperand(proc, operands, ["failed to remove '%'", "'%'"], (operand) => {
      proc.fs.list(absolute(proc, operand));
      proc.fs.remove(absolute(proc, operand));
    });
  },
  touch: (proc) => {
    const { flags, operands } = parseOptions(argsOf(proc), 'acm');
    requireOperands(operands, 1, 'file operand');
    return forEachOperand(proc, operands, ["cannot touch '%'", '%'], (operand) => {
      const type = proc.fs.stat(absolute(proc, operand))?.type;
      if (type === 'file' || (!type && !flags.has('c'))) proc.fs.write(absolute(proc, operand), '', { append: true });
    });
  },
  readlink: (proc) => {
    const { flags, operands } = parseOptions(argsOf(proc), 'f');
    requireOperands(operands, 1);
    const path = absolute(proc, operands[0] ?? '');
    const entry = proc.fs.stat(path, NO_FOLLOW);
    if (flags.has('f')) return print(proc, `${canonical(proc.fs, path)}\n`);
    return entry?.type === 'link' ? print(proc, `${entry.target}\n`) : 1;
  },
  realpath: (proc) => proc.run(['readlink', '-f', ...argsOf(proc)]),
  sync: () => 0,
};
