import { baseName, parentOf, resolvePath } from './paths';
import type { Machine, Program } from './types';

/** Built-in programs have no files, but answer to a path in any of these. */
const PROGRAM_DIRECTORIES = new Set(['/bin', '/sbin', '/usr/bin', '/usr/sbin', '/usr/local/bin', '/usr/local/sbin']);

export interface Executable {
  program: Program;
  path: string;
  /** For a script: the words of its `#!` line, which go before its path. */
  interpreter?: string[];
}

export type LookupFailure = 'missing' | 'denied' | 'directory' | 'interpreter';

function builtIn(machine: Machine, name: string): Program | undefined {
  const inDirectory = name.startsWith('/') && PROGRAM_DIRECTORIES.has(parentOf(name));
  return machine.programs.get(name) ?? (inDirectory ? machine.programs.get(baseName(name)) : undefined);
}

function script(machine: Machine, path: string, cwd: string): Executable | LookupFailure {
  const entry = machine.fs.stat(resolvePath(cwd, path));
  if (!entry) return 'missing';
  if (entry.type !== 'file') return 'directory';
  if (!(entry.mode & 0o111)) return 'denied';
  const fallback = machine.flavor === 'bash' ? 'bash' : 'sh';
  const interpreter = (/^#![ \t]*(\S[^\n]*)/.exec(entry.text)?.[1] ?? fallback).split(/[ \t]+/).filter(Boolean);
  const program = builtIn(machine, interpreter[0] ?? '');
  return program ? { program, path, interpreter } : 'interpreter';
}

/** What `name` would run: one of the machine's programs, or a script by its path or on `searchPath`. */
export function findProgram(machine: Machine, name: string, cwd = '/', searchPath = ''): Executable | LookupFailure {
  const program = builtIn(machine, name);
  const hasPath = name.includes('/');
  if (program) return { program, path: hasPath ? name : `${machine.flavor === 'busybox' ? '' : '/usr'}/bin/${name}` };
  if (hasPath) return script(machine, name, cwd);
  for (const directory of searchPath.split(':').filter(Boolean)) {
    const found = script(machine, `${directory}/${name}`, cwd);
    if (typeof found === 'object') return found;
  }
  return 'missing';
}
