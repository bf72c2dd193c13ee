import type { FileEntry } from './fs/file-entry';

export type Signal = 'TERM' | 'KILL' | 'INT' | 'HUP' | 'QUIT' | 'PIPE' | 'USR1' | 'USR2';

export type { FileEntry };

/** Paths are absolute and normalized. A failure throws `FileError`, whose message is strerror's. */
export interface FileSystem {
  /** Follows links, unless told not to. */
  stat(path: string, options?: { follow: false }): FileEntry | undefined;
  read(path: string): string;
  write(path: string, text: string, options?: { append?: boolean }): void;
  /** The names in a directory, sorted. */
  list(path: string): string[];
  makeDirectory(path: string, options?: { parents?: boolean }): void;
  link(path: string, target: string): void;
  changeMode(path: string, mode: number): void;
  remove(path: string, options?: { recursive?: boolean }): void;
}

export interface Input {
  readonly isTerminal: boolean;
  /** The next chunk, or undefined at the end. */
  read(): Promise<string | undefined>;
  readAll(): Promise<string>;
}

export interface Output {
  readonly isTerminal: boolean;
  /**
   * Never blocks. Writing to a pipe that nobody reads ends the writer, as SIGPIPE does. A listing is text whose size
   * follows from the cluster's, and one of them may go past the limit on output.
   */
  write(text: string, isListing?: boolean): void;
}

/**
 * What a running program sees. One process runs at a time, until it blocks in one of these calls, so
 * it may await only one of them at once. A fatal signal makes the call throw `Killed`: let it pass.
 */
export interface Process {
  /** The name that it was called by, then its arguments. */
  readonly argv: readonly string[];
  readonly env: ReadonlyMap<string, string>;
  readonly cwd: string;
  readonly machine: Machine;
  readonly fs: FileSystem;
  readonly stdin: Input;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Virtual milliseconds since the Unix epoch. */
  now(): number;
  /** Declares that it will stop waiting at this virtual time. This ends nothing by itself. `Infinity` takes it back. */
  declareDeadline(at: number): void;
  /** `Infinity` blocks until a signal. */
  sleep(ms: number): Promise<void>;
  /**
   * Blocks until the `wake` given to `subscribe` is called (true) or the time is up (false).
   * `subscribe` returns the function that unsubscribes.
   */
  waitFor(subscribe: (wake: () => void) => () => void, timeoutMs?: number): Promise<boolean>;
  /** From now on `nextSignal` gives this signal, even to a PID 1, and it does not end the process. */
  trap(signal: Signal): void;
  /** Blocks until a trapped signal arrives, or the time is up. */
  nextSignal(timeoutMs?: number): Promise<Signal | undefined>;
  /** Runs a child with this process's streams, on this machine or another, and gives its exit code. */
  run(argv: readonly string[], options?: Partial<SpawnOptions>): Promise<number>;
  /** Shows a "Lab note" beside the output. It never goes into a pipe or a file. */
  note(text: string): void;
}

/** A command. It gives its exit code. */
export type Program = (proc: Process) => number | Promise<number>;

/** Where a process runs: the learner's workstation, a node or a container. */
export interface Machine {
  hostname: string;
  /** Whose messages the shell and the tools print. */
  flavor: 'bash' | 'busybox' | 'dash';
  /** `groups` are the supplementary ones. */
  user: { uid: number; gid: number; name?: string; groups?: number[] };
  fs: FileSystem;
  /** For a machine whose disk can fill up. */
  freeDiskKiB?: () => number;
  programs: ReadonlyMap<string, Program>;
  /** Machines with the same one see each other's processes. Without one, it has its own. */
  pidNamespace?: object;
  /** Processes that `ps` lists, though the lab only describes them. */
  describedProcesses?: () => { pid: number; argv: readonly string[]; user: Machine['user']; startedAt: number }[];
}

export interface SpawnOptions {
  machine: Machine;
  env: ReadonlyMap<string, string>;
  cwd: string;
  /** Empty if left out. */
  stdin?: Input;
  stdout: Output;
  stderr: Output;
  note?: (text: string) => void;
  /** A container's PID 1: it ignores signals that it does not handle, and its exit kills all its children. */
  init?: boolean;
}

export interface ProcessHandle {
  readonly exitCode: number | undefined;
  /** Whether it, or a process that it started, has declared a deadline and is still running. */
  readonly waitsOnTimer: boolean;
  /** Takes effect in the kernel's next run. `group` reaches the children too, as Ctrl-C does. */
  signal(signal: Signal, options?: { group?: boolean }): void;
  onExit(listener: (exitCode: number) => void): void;
}
