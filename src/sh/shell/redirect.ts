import { FileError } from '../errors';
import { openInput, openOutput } from '../open';
import { resolvePath } from '../paths';
import { Reader, type Writer } from '../streams';
import type { Redirection } from '../syntax/ast';
import { expandText, expandWords } from './expand';
import type { Descriptors, Shell } from './shell';
import { connectProcess } from './subshell';

type Stream = Reader | Writer;

const STANDARD_PATHS = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

class RedirectionError extends Error {}

function describeFailure(shell: Shell, path: string, error: FileError, isInput: boolean): string {
  if (shell.dialect === 'bash') return `${path}: ${error.message}`;
  const isDash = shell.dialect === 'dash';
  const missing = isInput ? 'no such file' : 'nonexistent directory';
  const missingInDash = isInput ? 'No such file' : 'Directory nonexistent';
  const reason = error.code === 'ENOENT' ? (isDash ? missingInDash : missing) : error.message;
  return `${isDash ? 'cannot' : "can't"} ${isInput ? 'open' : 'create'} ${path}: ${reason}`;
}

function duplicate(shell: Shell, fd: number): Stream {
  const stream = shell.descriptors.get(fd);
  if (!stream) throw new RedirectionError(`${fd}: Bad file descriptor`);
  return stream;
}

function openPath(shell: Shell, path: string, operator: string): Stream {
  const { task, cwd } = shell;
  const isInput = operator.startsWith('<');
  if (STANDARD_PATHS.includes(path)) return duplicate(shell, STANDARD_PATHS.indexOf(path));
  const [, pid, fd] = /^\/(?:dev|proc\/(self|\d+))\/fd\/([12])$/.exec(path) ?? [];
  if (fd) return task.neighbours.get(Number(pid))?.outputs[Number(fd) - 1] ?? duplicate(shell, Number(fd));
  if (operator === '>' && shell.options.has('noclobber') && task.fs.stat(resolvePath(cwd, path))?.type === 'file')
    throw new RedirectionError(`${path}: cannot overwrite existing file`);
  try {
    return isInput ? openInput(task.fs, cwd, path) : openOutput(task.fs, cwd, path, operator.endsWith('>>'));
  } catch (error) {
    throw error instanceof FileError ? new RedirectionError(describeFailure(shell, path, error, isInput)) : error;
  }
}

/** The descriptors that a redirection sets, and their stream, or none if it closes them. */
async function open(shell: Shell, { fd, operator, target }: Redirection): Promise<[number[], Stream | undefined]> {
  const fds = operator.startsWith('&') ? [1, 2] : [fd ?? (operator.startsWith('<') ? 0 : 1)];
  if (operator === '<<') return [fds, Reader.of(await expandText(shell, target))];
  if (operator === '<<<') return [fds, Reader.of(`${await expandText(shell, target)}\n`)];
  const [part] = target.parts;
  if (part?.type === 'ProcessSubstitution') return [fds, connectProcess(shell, part)];
  const [path, ...extra] = await expandWords(shell, [target]);
  if (path === undefined || extra.length > 0)
    throw new RedirectionError(
      `${part?.type === 'ParameterExpansion' ? `$${part.parameter}` : path}: ambiguous redirect`,
    );
  if (!operator.endsWith('&')) return [fds, openPath(shell, path, operator)];
  if (path === '-') return [fds, undefined];
  return /^\d+$/.test(path) ? [fds, duplicate(shell, Number(path))] : [[1, 2], openPath(shell, path, operator)];
}

/** Runs `action` with the redirections in force, unless one fails. With `keep`, as for `exec`, they stay. */
export async function withRedirections(
  shell: Shell,
  redirections: readonly Redirection[],
  action: () => Promise<void>,
  keep = false,
): Promise<void> {
  const saved: Descriptors = shell.descriptors;
  const changed: number[] = [];
  const releases: ((() => void) | undefined)[] = [];
  try {
    for (const redirection of redirections) {
      const [fds, stream] = await open(shell, redirection);
      releases.push(stream?.hold?.());
      changed.push(...fds);
      shell.descriptors = rebind(shell.descriptors, fds, () => stream);
    }
    await action();
  } catch (error) {
    if (!(error instanceof RedirectionError)) throw error;
    shell.complain(error.message);
    shell.status = shell.dialect === 'dash' ? 2 : 1;
  } finally {
    const release = (): void => releases.forEach((letGo) => letGo?.());
    if (keep) shell.task.onExit(release);
    else {
      release();
      shell.descriptors = rebind(shell.descriptors, changed, (fd) => saved.get(fd));
    }
  }
}

function rebind(descriptors: Descriptors, fds: number[], streamOf: (fd: number) => Stream | undefined): Descriptors {
  const result = new Map(descriptors);
  for (const fd of fds) {
    const stream = streamOf(fd);
    if (stream) result.set(fd, stream);
    else result.delete(fd);
  }
  return result;
}
