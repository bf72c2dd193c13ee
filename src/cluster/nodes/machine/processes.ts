import type { Kernel } from '../../../sh/kernel';
import type { Machine, Output, Process, Program, SpawnOptions } from '../../../sh/types';

/** Where in the cluster a process runs: on a node itself, or in one of its containers. */
export interface ProcessLocation {
  node: string;
  /** The container's key. */
  container?: string;
}

export interface LocatedMachine extends Machine {
  location: ProcessLocation;
}

export type ProcessEnvironment = Pick<SpawnOptions, 'machine' | 'env' | 'cwd'>;

/** The `-i` and `-t` of `kubectl exec` and `docker exec`. */
export interface StreamOptions {
  stdin?: boolean;
  tty?: boolean;
  /** Runs in place of the command's own program, for a client that knows what that would do. */
  program?: Program;
}

/** Works only in the programs that are installed on nodes and in containers. */
export function locationOf(proc: Process): ProcessLocation {
  return (proc.machine as LocatedMachine).location;
}

export function killProcesses(kernel: Kernel, machine: Machine | undefined): void {
  if (!machine) return;
  // Other containers may share the table, and a chroot is another machine in the same place.
  for (const task of kernel.processesOf(machine).tasks.values())
    if (locationOf(task) === (machine as LocatedMachine).location) task.signal('KILL');
}

/** Runs a command on another machine with this process's streams, which are a terminal only if one was asked for. */
export function runRemotely(
  proc: Process,
  argv: readonly string[],
  environment: ProcessEnvironment,
  { stdin, tty, program }: StreamOptions,
): Promise<number> {
  const plain = (output: Output): Output =>
    output.isTerminal && !tty ? { isTerminal: false, write: (text) => output.write(text) } : output;
  const { machine } = environment;
  return proc.run(argv, {
    ...environment,
    ...(program && { machine: { ...machine, programs: new Map([[argv[0] ?? '', program]]) } }),
    env: tty ? new Map([...environment.env, ['TERM', 'xterm']]) : environment.env,
    stdin: stdin ? proc.stdin : undefined,
    stdout: plain(proc.stdout),
    stderr: tty ? proc.stdout : plain(proc.stderr),
  });
}
