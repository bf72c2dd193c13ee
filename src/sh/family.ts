import { shortHash } from '../base/hash';
import type { Machine, ProcessHandle, Signal } from './types';

/** A live process, as its family sees it. */
export interface Member extends ProcessHandle {
  readonly pid: number;
  readonly argv: readonly string[];
  readonly machine: Machine;
  /** When its wait ends by itself, or Infinity. */
  readonly wakesAt: number;
  /** For one that was started with `&`: the command as it was written. */
  readonly job: string | undefined;
  /** For a shell: a digest of its variables and its place in the script. */
  readonly memory: (() => string) | undefined;
}

/** A process and all that descend from it, on any machine: one command line, or one script of a container. */
export class Family {
  /** The live processes by serial number, which counts from 1. Unlike a PID, it does not depend on other families. */
  readonly members = new Map<number, Member>();
  lastSerial = 0;
  /** The shell commands that it has run, roughly. */
  work = 0;
  /** Whether it has done anything that Undo would have to take back. */
  hasEffects = false;
  /** While it is being run again: the PIDs to give, by serial number. Its signals then reach no other family. */
  replay: ReadonlyMap<number, number> | undefined;
  /** Told of each process that is started with `&`. */
  onJob: ((member: Member) => void) | undefined;
  /** Told of each signal from a process of another family on the same machine. */
  onSignal: ((serial: number, signal: Signal) => void) | undefined;

  /** When a member next wakes by itself, or Infinity. */
  get wakesAt(): number {
    let earliest = Infinity;
    for (const { wakesAt } of this.members.values()) earliest = Math.min(earliest, wakesAt);
    return earliest;
  }

  /** A short name for what runs, in what state, and how far apart it wakes. Each turn of a plain loop has the same. */
  digest(): string {
    const next = this.wakesAt;
    let text = '';
    for (const { argv, job = '', memory, wakesAt } of this.members.values())
      text += `${job} ${memory?.() ?? argv.join(' ')} ${wakesAt < Infinity ? wakesAt - next : ''}\n`;
    return shortHash(text);
  }

  kill(): void {
    for (const member of this.members.values()) member.signal('KILL');
  }
}
