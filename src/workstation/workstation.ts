import type { Table } from '../base/table';
import { trackJob } from '../cluster/background-jobs';
import type { Cluster } from '../cluster/cluster';
import { reportFinishedJobs } from '../sh/builtins/jobs';
import { Killed, SIGNAL_NUMBERS } from '../sh/errors';
import { Family } from '../sh/family';
import { isComplete } from '../sh/syntax/parse';
import { createShell } from '../sh/shell/program';
import { runGuarded, runSource } from '../sh/shell/run';
import type { BackgroundJob } from '../sh/shell/shell';
import type { Task } from '../sh/task';
import type { FileSystem, Machine } from '../sh/types';
import { complete, type Completion } from './complete';
import { missingCommandHint, pasteHints } from './hints';
import { boundedOutputs, CommandLine, type CommandStreams } from './command-line';
import { createMachine, HOME, LOGIN_ENVIRONMENT, type WorkstationHost } from './machine';
import { Reads } from './reads';
import { LEARNER, loadShell, saveShell, SHELL, type SavedShell } from './saved-shell';

const SHELL_PID = 1000;
/** What the `history` builtin lists. It is saved with every command, so it stays small. */
const HISTORY = { commands: 100, characters: 200 };

const withUnixLineEnds = (source: string): string => source.replace(/\r\n|\r$/g, '\n');

/** The learner's machine. Each command line runs in a process of its own, which takes up the shell where the last left it. */
export class Workstation {
  readonly home = HOME;
  readonly fs: FileSystem;
  /** What kubectl has read since the last command line started. */
  reads = new Reads();
  private readonly machine: Machine;
  private readonly table: Table<SavedShell>;
  /** Like any running command, these do not survive a restore. */
  private jobs: BackgroundJob[] = [];

  constructor(
    private readonly cluster: Cluster,
    host: WorkstationHost = {},
  ) {
    this.machine = createMachine(cluster, { ...host, read: (object, through) => this.reads.add(object, through) });
    this.fs = this.machine.fs;
    this.table = cluster.world.table(SHELL);
    cluster.kernel.processesOf(this.machine).lastPid = this.saved?.lastPid ?? SHELL_PID;
  }

  get cwd(): string {
    return this.saved?.cwd ?? HOME;
  }

  start(source: string, io: CommandStreams): CommandLine {
    const { kernel, world } = this.cluster;
    this.reads = new Reads();
    const keyboard = kernel.pipe(true);
    const options = {
      ...boundedOutputs(io),
      machine: this.machine,
      env: LOGIN_ENVIRONMENT,
      cwd: this.cwd,
      stdin: io.terminal ? keyboard.reader : undefined,
      note: (text: string) => io.note(text),
    };
    const family = new Family();
    family.onJob = (job) => trackJob(world, job);
    const process = kernel.start(['bash'], options, (task) => this.run(task, withUnixLineEnds(source)), family);
    return new CommandLine(process, family, keyboard);
  }

  isComplete(source: string): boolean {
    return isComplete(withUnixLineEnds(source));
  }

  complete(textBeforeCursor: string): Promise<Completion> {
    const { cluster, machine, cwd, saved } = this;
    return complete({ cluster, machine, cwd, saved }, textBeforeCursor);
  }

  private get saved(): SavedShell | undefined {
    return this.table.get(LEARNER);
  }

  private async run(task: Task, source: string): Promise<number> {
    const shell = createShell(task, 'bash');
    if (this.saved) loadShell(shell, this.saved);
    shell.origin = 'terminal';
    shell.pid = SHELL_PID;
    shell.jobs = this.jobs;
    shell.announcesJobs = task.stdin.isTerminal;
    if (source.trim())
      shell.history = [...shell.history, source.trim().slice(0, HISTORY.characters)].slice(-HISTORY.commands);
    const notes = new Set<string>();
    shell.onMissingCommand = (name) => notes.add(missingCommandHint(shell, name));
    try {
      const jump = await runGuarded(shell, () => runSource(shell, source));
      if (jump?.kind === 'exit') notes.add('That would have closed a real terminal. This one stays open.');
      if (shell.status !== 0) for (const hint of pasteHints(source)) notes.add(hint);
      for (const note of notes) if (note) task.note(note);
      reportFinishedJobs(shell);
      // A line that holds only a comment leaves `$?` as it was, but has not failed.
      return /^\s*[^#\s]/m.test(source) ? shell.status : 0;
    } catch (error) {
      shell.status = error instanceof Killed ? 128 + SIGNAL_NUMBERS[error.signal] : 1;
      throw error;
    } finally {
      this.jobs = shell.jobs;
      // Every command changes the shell, if only its history, and Undo can put that back by itself.
      const { hasEffects } = task.family;
      this.table.set(LEARNER, saveShell(shell));
      task.family.hasEffects = hasEffects;
    }
  }
}
