import type { Kernel } from '../../../sh/kernel';
import type { Machine, Output, Process, SpawnOptions } from '../../../sh/types';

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
}

/** Works only in the programs that are installed on nodes and in containers. */
export function locationOf(proc: Process): ProcessLocation {
  return (proc.machine as LocatedMachine).location;
}

export function killProcesses(kernel: Kernel, machine: Machine | undefined): void {
  if (machine) for (const task of kernel.processesOf(machine).tasks.values()) task.signal('KILL');
}

/** Runs a command on another machine with this process's streams, which are a terminal only if one was asked for. */
export function runRemotely(
  proc: Process,
  argv: readonly string[],
  environment: ProcessEnvironment,
  { stdin, tty }: StreamOptions,
): Promise<number> {
  const plain = (output: Output): Output =>
    output.isTerminal && !tty ? { isTerminal: false, write: (text) => output.write(text) } : output;
  return proc.run(argv, {
    ...environment,
    env: tty ? new Map([...environment.env, ['TERM', 'xterm']]) : environment.env,
    stdin: stdin ? proc.stdin : undefined,
    stdout: plain(proc.stdout),
    stderr: tty ? proc.stdout : plain(proc.stderr),
  });
}
