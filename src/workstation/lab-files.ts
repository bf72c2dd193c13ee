import { CommandError } from '../sh/errors';
import { resolvePath } from '../sh/files';
import type { Process } from '../sh/types';

/** The text of a file that a `lab` command was given, or standard input for `-`. */
export async function readOperand(proc: Process, name: string): Promise<string> {
  if (name === '-') return proc.stdin.readAll();
  const path = resolvePath(proc.cwd, name);
  const entry = proc.fs.stat(path);
  if (!entry) throw new CommandError(`the path "${name}" does not exist`);
  if (entry.type === 'directory') throw new CommandError(`"${name}" is a directory: name a file`);
  return proc.fs.read(path);
}
