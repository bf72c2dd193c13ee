// Everything that the page can ask of the worker: each method's signature, and how the worker and the page treat it.

import type { DrawerPane } from './drawer';
import type { SnippetChange } from './file-analysis';
import type { GapSource, Remedy } from './groups';
import type { ImportReport } from './import';
import type { CommandResult, OpenOptions } from './messages';
import type { GraphRange, QueryResult } from './monitoring';
import type { SharedState, ShareOptions } from './sharing';
import type { Pace } from './state';
import type { SnippetBlock } from './steps';

/**
 * - `reads` changes nothing that is worth a save.
 * - `navigates` is saved, but does not count as the learner's work, so by itself it stores nothing new.
 * - `edits` is saved as the learner's work.
 */
type Effect = 'reads' | 'navigates' | 'edits';

export interface Traits {
  effect: Effect;
  /** It may start or wake a command, which gets the chance to finish before the page is updated. */
  runsCommands?: true;
  /** It may replace the cluster, so a skip through the old one's time is called off first. */
  replacesCluster?: true;
  /** It fetches code or plays lesson steps, so the page waits longer before it takes the worker for hung. */
  slow?: true;
  /** It is called on every keystroke, so one update and one save may cover several calls. */
  perKeystroke?: true;
  /** A diagram that is scrubbed to the past stays there. This is always so for a method that only reads. */
  staysInPast?: true;
}

/** `signature` exists only for the compiler. */
type Declaration<Signature> = Traits & { signature?: Signature };

function method<Signature>(effect: Effect, traits?: Omit<Traits, 'effect'>): Declaration<Signature> {
  return { effect, ...traits };
}

/** A method refuses by throwing an error whose message is meant for the learner. */
export const METHODS = {
  open: method<(options: OpenOptions) => void>('navigates', { slow: true }),

  /** Runs in the terminal, after any command that is running, and answers when it ends. */
  run: method<(command: string) => CommandResult>('edits', { runsCommands: true }),
  /**
   * Enter, or Ctrl-D if `text` is null. The text is input if the running command is reading, and otherwise a command.
   * If the command is not yet complete, this answers with its lines so far, to be passed back as `continued`.
   */
  enter: method<(text: string | null, continued: string[]) => string[]>('edits', { runsCommands: true }),
  /** Ctrl-C. It also drops queued commands. */
  interrupt: method<() => void>('edits', { runsCommands: true }),
  complete: method<(textBeforeCursor: string) => { from: number; candidates: string[] }>('reads'),
  clearTranscript: method<() => void>('edits'),

  writeFile: method<(name: string, text: string) => void>('edits', { perKeystroke: true }),
  /** Closes the file that a command such as `kubectl edit` is waiting on. */
  finishEditing: method<() => void>('edits', { runsCommands: true }),
  /** vim's `:w`: what has been typed so far outlasts `cancelEditing`. */
  keepEdits: method<() => void>('reads'),
  /** vim's `:q`. Tells whether it closed the file. */
  closeIfUnchanged: method<() => boolean>('edits', { runsCommands: true }),
  /** Closes it unchanged, which is how kubectl expects an edit to be cancelled. */
  cancelEditing: method<() => void>('edits', { runsCommands: true }),
  /** Names the file in the editor, which the analysis and the diagram's preview are about. */
  showFile: method<(name: string | null) => void>('reads'),
  editorSchema: method<() => object>('reads'),
  /** What Insert would do to the snippet's file. It writes nothing. */
  changeBySnippet: method<(snippet: SnippetBlock) => SnippetChange>('reads'),
  /** Shows this DaemonSet, as `namespace/name`, until the learner moves on to another step, file or DaemonSet. */
  follow: method<(key: string) => void>('reads'),
  /** Changes to the DaemonSet `key` that gave `nodes` a ready Pod on a copy of the cluster. It changes nothing. */
  remedies: method<(source: GapSource, key: string, nodes: string[]) => Remedy[]>('reads', { slow: true }),
  /** Shows this Deployment's Pods beside the DaemonSet's, or none for an empty key. */
  showBeside: method<(key: string) => void>('reads'),
  /** Names the drawer's open pane. The worker sends no data for the closed ones. */
  showPane: method<(pane: DrawerPane | null) => void>('reads'),

  goToStep: method<(id: string) => void>('navigates'),
  /** Replaces the cluster with the step's starting state. `undo` brings the learner's own back. */
  prepare: method<() => void>('edits', { replacesCluster: true, slow: true }),
  /** Replaces the cluster with a fresh one of this many nodes. The files stay, and `undo` brings the old one back. */
  loadPreset: method<(preset: string) => void>('edits', { replacesCluster: true, slow: true }),
  /** Builds the cluster that kubectl printed, in the background. Nothing changes until `loadDump`. */
  readDump: method<(text: string) => ImportReport>('reads', { slow: true }),
  /** From 0 to 1. */
  dumpProgress: method<() => number>('reads'),
  /** Calls `readDump` off, or drops what it built. */
  forgetDump: method<() => void>('reads'),
  /** Replaces the cluster with that one. The files stay, and `undo` brings the old one back. */
  loadDump: method<() => void>('edits', { replacesCluster: true, slow: true }),
  answer: method<(questionId: string, option: number) => void>('edits'),
  showHint: method<() => void>('edits'),
  showSolution: method<() => void>('edits'),
  /** Shows the reasons and advice that a step hides until it is passed. */
  showReasons: method<() => void>('edits'),

  undo: method<() => void>('edits', { replacesCluster: true }),
  redo: method<() => void>('edits', { replacesCluster: true }),
  setPace: method<(pace: Pace) => void>('navigates'),
  /** Jumps to the end of whatever is under way. */
  skipWait: method<() => void>('edits'),
  /** Pauses, and runs until the feed has a new entry. False if nothing happens within an hour. */
  stepToNextEvent: method<() => boolean>('edits'),
  /** Holds time, and makes the diagram show that moment. Null, or any change to the session, returns to the present. */
  scrub: method<(at: number | null) => void>('reads'),
  /** Continues from that moment, with its files, variables, logs and progress. `undo` returns to the present. */
  resumeFrom: method<(at: number) => void>('edits', { replacesCluster: true }),
  /** Time stands still while the page is hidden. */
  setAway: method<(away: boolean) => void>('navigates', { staysInPast: true }),

  /** Starts presenter mode at the step on show, or stops it. `route` is a plan's id, or `all` for every step. */
  present: method<(on: boolean, route?: string) => void>('navigates'),
  /** Any running command is stopped first. */
  nextBeat: method<() => void>('edits', { runsCommands: true, replacesCluster: true, slow: true }),
  previousBeat: method<() => void>('edits', { replacesCluster: true, slow: true }),
  /** Puts the cluster back as the beat on show expects it. */
  rejoinRoute: method<() => void>('edits', { replacesCluster: true, slow: true }),
  /** Goes back to the first beat of the step on show, with its starting state. */
  restartStep: method<() => void>('edits', { replacesCluster: true, slow: true }),

  /** The cluster, files and step on show as short text, or null if they are too large for a link. */
  share: method<(options: ShareOptions) => SharedState | null>('reads', { slow: true }),
  /** The same for somebody else, whatever its size, as text that `open` accepts. It holds no passes or commands. */
  shareAsFile: method<() => string>('reads', { slow: true }),
  /** The whole session, as text that `open` accepts. */
  save: method<() => string>('reads'),
  /** A zip with a kind config, the files and the commands so far. */
  bundle: method<() => Uint8Array<ArrayBuffer>>('reads', { slow: true }),

  /** Evaluates PromQL now, and over the `range` before. A bad or unsupported query is refused. */
  query: method<(expression: string, range: GraphRange) => QueryResult>('reads'),
  metricNames: method<() => string[]>('reads'),
  /** Runs until one more alert fires. False if none would, once whatever is under way has finished. */
  skipToAlert: method<() => boolean>('edits'),
};

export type Method = keyof typeof METHODS;

type SignatureOf<M extends Method> = NonNullable<(typeof METHODS)[M]['signature']>;
export type ArgumentsOf<M extends Method> = Parameters<SignatureOf<M>>;
export type ResultOf<M extends Method> = ReturnType<SignatureOf<M>>;

/** The methods as the page calls them. */
export type Lab = { [M in Method]: (...args: ArgumentsOf<M>) => Promise<ResultOf<M>> };

/** A call of one of these methods, as the page sends it to the worker. */
export interface Request {
  id: number;
  method: Method;
  args: unknown[];
}
