import type { Api } from '../cluster/api/types';
import type { KubeObject } from '../cluster/types';
import type { Process } from '../sh/types';
import type { Server } from './server';

/** Parsed flags by long name, with kubectl's defaults. */
export interface Flags {
  string(name: string): string;
  bool(name: string): boolean;
  int(name: string): number;
  /** In milliseconds. */
  duration(name: string): number;
  list(name: string): string[];
  /** Whether the user gave it. */
  has(name: string): boolean;
  /** Each flag as it was typed, in order. */
  given(): [name: string, value: string][];
}

/** The ways of looking into a Pod, beyond reading its object. */
export type ReadThrough = 'logs' | 'exec';

/** What kubectl needs from the machine that it runs on, beyond a process. */
export interface KubectlHost {
  /**
   * Lets the user edit a file, and tells once they close it whether they saved it. `program` is the editor that they
   * asked for. Absent where there is no editor.
   */
  edit?: (proc: Process, path: string, program?: string) => Promise<boolean>;
  /** Whether the user is to find a fault unaided, so that no note may name it. */
  concealed?: () => boolean;
  /** Called with each object that the user writes or names. */
  touched?: (object: KubeObject) => void;
  /** Called with each object that a command fetches for the user. */
  read?: (object: KubeObject, through?: ReadThrough) => void;
}

/** One call of kubectl. */
export interface Invocation {
  readonly proc: Process;
  readonly server: Server;
  /** The server's API. Reading this throws kubectl's own error if it cannot connect. */
  readonly api: Api;
  readonly host: KubectlHost;
  /** The command's words, such as `rollout status`. */
  readonly path: string;
  /** Positional arguments, with those after `--`. */
  readonly args: string[];
  /** How many of `args` stand before `--`, or -1 if there is none. */
  readonly argsBeforeDash: number;
  readonly flags: Flags;
  /** From `-n`, or else the current context. */
  readonly namespace: string;
  /** Runs `remark` last, so that its note stands below the command's error. */
  afterwards(remark: () => void): void;
}

export interface Command {
  /** Its words: `get`, `rollout status`, `create namespace`. */
  path: string;
  /** The flags that it honours. Any other real flag of this command is refused as not simulated. */
  flags: readonly string[];
  /** Gives an exit code, or throws `KubectlError` or `StatusError` to be printed as kubectl prints it. */
  run(call: Invocation): number | void | Promise<number | void>;
}
