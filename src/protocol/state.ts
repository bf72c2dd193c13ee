import type { DiagramView } from './diagram';
import type { DrawerData } from './drawer';
import type { FileAnalysis } from './file-analysis';
import type { MonitoringState } from './monitoring';
import type { Progress, StepState } from './progress';

/** `auto` is 1×, and faster while a command blocks. */
export type Pace = 'auto' | 'paused' | number;

export interface ClockState {
  /** Virtual milliseconds since the Unix epoch when this was sent. An idle cluster sends nothing, so extrapolate. */
  now: number;
  pace: Pace;
  /** The speed in force: 0 while paused or away. */
  speed: number;
  /** Something is in progress that will finish by itself, so there is a wait to skip. */
  underWay: boolean;
  /** A command is running that cannot end until time goes on. */
  blocked: boolean;
  /** The past moment that the diagram shows, if it does not show the present. */
  scrubbedTo?: number;
}

export interface Chunk {
  /** `note` is the lab's own voice, and `input` is what was typed to a running command. */
  stream: 'stdout' | 'stderr' | 'note' | 'input';
  text: string;
}

export interface TranscriptEntry {
  id: number;
  /** Absent for a remark of the lab's that belongs to no command. */
  command?: string;
  /** The working directory, with `~` for home. */
  directory: string;
  chunks: Chunk[];
  /** Absent while it runs. */
  exitCode?: number;
}

export interface ShellState {
  directory: string;
  running: boolean;
  /** The running command is reading from the terminal. */
  wantsInput: boolean;
  /** Commands that wait for the running one to end. */
  queued: string[];
  history: string[];
}

export interface FileState {
  /** Relative to the working directory, or absolute for a file elsewhere that is being edited. */
  name: string;
  text: string;
  /**
   * Grows when anything but `writeFile` changes the text. Only then should an editor replace its own text with `text`.
   */
  revision: number;
}

export interface StageState {
  /** The id of the route that was chosen, if not the lesson's own. */
  route?: string;
  /** The ids of the steps that are being played. */
  steps: string[];
  /** A detour has made what the beat on show says untrue. */
  offRoute: boolean;
  /** The next beat needs a cluster that has settled. */
  restsFirst: boolean;
}

export interface LabState extends DrawerData {
  clock: ClockState;
  shell: ShellState;
  files: FileState[];
  /** The file that a command such as `kubectl edit` is waiting on, until `finishEditing`. */
  editing: string | null;
  /** Whether that command asked for vim. */
  inVim: boolean;
  /** About the file given to `showFile`. */
  analysis: FileAnalysis | null;
  /** The cluster is a likeness of a real one, so sharing it shows that one's names. */
  imported: boolean;
  diagram: DiagramView;
  step: StepState | null;
  progress: Progress;
  /** What undo and redo would take back or bring back: a command, or "Prepare". */
  history: { undo: string | null; redo: string | null };
  /** How many of the presenter's beats have been played, or null outside presenter mode. */
  beat: number | null;
  /** Absent outside presenter mode. */
  stage?: StageState;
  /** Absent until the lesson is open. */
  monitoring?: MonitoringState;
}

export interface Update {
  /** The parts that changed. The first update has them all. */
  state: Partial<Omit<LabState, 'files'>>;
  /** All the files, if any has changed. One that is as it was in the last update is given by its name alone. */
  files?: (FileState | string)[];
  /** Keep the entries with ids from `first` to `last`, and add or replace `changed`. */
  transcript?: { first: number; last: number; changed: TranscriptEntry[] };
}
