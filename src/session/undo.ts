import { LIMITS } from '../base/limits';
import type { LabState } from '../protocol/state';
import type { Moment } from './moment';

export const PREPARE = 'Prepare';
export const PRESET = 'the change of cluster';
export const RESUME = 'Resume from here';

export interface UndoEntry {
  /** The command, `PREPARE`, `PRESET` or `RESUME`. */
  label: string;
  moment: Moment;
  /** What the learner has typed in the editor since, by path. Undoing a command does not undo typing. */
  typed: Map<string, string>;
  /** The command changed nothing outside the learner's shell, so Undo and Redo leave the cluster running as it is. */
  shellOnly?: boolean;
}

/** What Undo and Redo would go through, the next of each last. */
export interface UndoEntries {
  past: UndoEntry[];
  future: UndoEntry[];
}

export const isCommand = ({ label }: UndoEntry): boolean => ![PREPARE, PRESET, RESUME].includes(label);

export class UndoStack {
  private past: UndoEntry[] = [];
  private future: UndoEntry[] = [];

  /** What `undo` would go back to. */
  get last(): UndoEntry | undefined {
    return this.past.at(-1);
  }

  clear(): void {
    this.past = [];
    this.future = [];
  }

  /** At most `count` in each direction, for a save. */
  recent(count: number): UndoEntries {
    return { past: this.past.slice(-count), future: this.future.slice(-count) };
  }

  restore({ past, future }: UndoEntries): void {
    this.past = past;
    this.future = future;
  }

  record(label: string, before: Moment): void {
    this.past = [...this.past, { label, moment: before, typed: new Map() }].slice(-LIMITS.undoSteps);
    this.future = [];
  }

  /** The command that was recorded last has ended without effects. */
  noteShellOnly(): void {
    const { last } = this;
    if (last && isCommand(last)) this.past = this.past.with(-1, { ...last, shellOnly: true });
  }

  /** Anything but a command replaces the files, so typing is not carried across it into a file of the same name. */
  noteTyping(path: string, text: string): void {
    for (const entry of this.past.toReversed()) {
      if (!isCommand(entry)) break;
      entry.typed.set(path, text);
    }
    for (const entry of this.future) if (isCommand(entry)) entry.typed.set(path, text);
  }

  undo(now: Moment): UndoEntry | undefined {
    return this.move(this.past, this.future, now);
  }

  redo(now: Moment): UndoEntry | undefined {
    return this.move(this.future, this.past, now);
  }

  state(): LabState['history'] {
    return { undo: this.past.at(-1)?.label ?? null, redo: this.future.at(-1)?.label ?? null };
  }

  private move(from: UndoEntry[], to: UndoEntry[], now: Moment): UndoEntry | undefined {
    const entry = from.pop();
    if (entry) to.push({ ...entry, moment: now, typed: new Map() });
    return entry;
  }
}
