import { LIMITS } from '../../base/limits';
import { Table } from '../../base/table';
import { notSimulated, SIGNAL_NUMBERS } from '../errors';
import { MemoryFileSystem, MountedFileSystem } from '../files';
import { Reader, type Writer } from '../streams';
import type { ForkOptions, Task } from '../task';
import { literal, type PartOf, type Statement } from '../syntax/ast';
import { runToExit } from './run';
import type { Shell } from './shell';

const FIRST_SUBSTITUTED_FD = 63;

/** Starts a copy of the shell in a process of its own, with `streams` in place of the descriptors that they name. */
export function startSubshell(
  shell: Shell,
  action: (subshell: Shell) => Promise<unknown>,
  streams: [fd: number, stream: Reader | Writer][] = [],
  options?: ForkOptions,
): Task {
  const descriptors = new Map(shell.descriptors);
  for (const [fd, stream] of streams) descriptors.set(fd, stream);
  const task = shell.task.fork(() => runToExit(subshell, () => action(subshell)), {
    ...shell.childOptions(descriptors),
    ...options,
  });
  // Copied now rather than when the child first runs, by when the parent may have moved on.
  const subshell = shell.copyTo(task, descriptors);
  return task;
}

async function capture(shell: Shell, statements: Statement[]): Promise<[text: string, status: number]> {
  const pipe = shell.task.kernel.pipe();
  const run = (subshell: Shell): Promise<void> => {
    if (subshell.dialect === 'bash') subshell.options.delete('errexit');
    return subshell.run(statements, true);
  };
  const task = startSubshell(shell, run, [[1, pipe.writer]]);
  await shell.task.join(task);
  return [await pipe.reader.readAll(), task.exitCode as number];
}

/** `$(<file)` stands for `$(cat <file)`. */
function withImplicitCat(statements: Statement[]): Statement[] {
  const [statement] = statements;
  const [pipeline] = statement?.pipelines ?? [];
  const command = pipeline?.commands[0];
  if (!statement || !pipeline || command?.type !== 'SimpleCommand') return statements;
  if (command.name || command.redirections[0]?.operator !== '<') return statements;
  const cat: typeof command = { ...command, name: { parts: [literal('cat')] } };
  return statements.with(0, { ...statement, pipelines: [{ ...pipeline, commands: pipeline.commands.with(0, cat) }] });
}

export async function substituteCommand(shell: Shell, statements: Statement[]): Promise<string> {
  const [text, status] = await capture(shell, withImplicitCat(statements));
  shell.status = shell.substitutionStatus = status;
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, end);
}

/** Runs `<(…)` to its end, and gives a path at which the command being expanded finds the output. */
export async function substituteProcess(shell: Shell, part: PartOf<'ProcessSubstitution'>): Promise<string> {
  if (part.direction === 'output') throw notSimulated('>(...) as an argument');
  const [text] = await capture(shell, part.body);
  const { task } = shell;
  let fd = FIRST_SUBSTITUTED_FD;
  while (task.fs.stat(`/dev/fd/${fd}`)) fd--;
  const fs = new MemoryFileSystem(new Table(), () => task.now());
  fs.write('/output', text);
  task.fs = new MountedFileSystem({ root: task.fs, mounts: [{ path: `/dev/fd/${fd}`, fs, source: '/output' }] });
  return `/dev/fd/${fd}`;
}

/** Starts `< <(…)` or `> >(…)`, which unlike an argument can stream, and gives the shell's end of the pipe. */
export function connectProcess(shell: Shell, { direction, body }: PartOf<'ProcessSubstitution'>): Reader | Writer {
  const { reader, writer } = shell.task.kernel.pipe();
  const run = (subshell: Shell): Promise<void> => subshell.run(body, true);
  startSubshell(shell, run, [direction === 'input' ? [1, writer] : [0, reader]]);
  return direction === 'input' ? reader : writer;
}

export function startBackground(shell: Shell, statement: Statement): void {
  const hasJobControl = shell.isInteractive;
  const run = (subshell: Shell): Promise<void> => subshell.run([{ ...statement, background: false }], true);
  const task = startSubshell(shell, run, [[0, Reader.of('')]], { job: statement.sourceText, newGroup: hasJobControl });
  if (!hasJobControl) task.dispositions.set('INT', 'ignore');
  const id = (shell.jobs.at(-1)?.id ?? 0) + 1;
  shell.jobs.push({ id, task, text: statement.sourceText });
  if (shell.jobs.length > LIMITS.processes) shell.jobs = shell.jobs.filter((job) => job.task.exitCode === undefined);
  shell.lastBackgroundPid = task.pid;
  shell.status = 0;
  if (shell.announcesJobs) shell.printError(`[${id}] ${task.pid}\n`);
}

/** Waits for a foreground child, and takes its status. */
export async function awaitChild(shell: Shell, child: Task): Promise<void> {
  await shell.task.join(child);
  shell.status = child.exitCode as number;
  if (shell.status === 128 + SIGNAL_NUMBERS.TERM && child.killedBy) shell.printError('Terminated\n');
  if (shell.status === 128 + SIGNAL_NUMBERS.KILL && child.killedBy) shell.printError('Killed\n');
}
