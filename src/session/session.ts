import { isUnderWay } from '../cluster/activity';
import { Cluster } from '../cluster/cluster';
import { TIMING } from '../cluster/timing';
import { keyOf, type KubeObject } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import type { RanCommand, Scene } from '../lesson/checks';
import { directoryOf, StartingStates } from '../lesson/player';
import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics } from '../monitoring/samples';
import type { Lesson } from '../protocol/lesson';
import type { CommandResult, OpenOptions } from '../protocol/messages';
import type { StepState } from '../protocol/progress';
import { resolvePath } from '../sh/files';
import { markCommand, recordLifetimes } from '../view/timeline';
import { isLull } from '../workstation/headless';
import { Workstation } from '../workstation/workstation';
import { Course } from './course';
import { Desk } from './desk';
import { History } from './history';
import type { Moment } from './moment';
import { damaged, decodeSave, encodeSave, SaveError, type Save } from './save';
import { Terminal } from './terminal';
import { ranCommand, Transcript } from './transcript';
import { PREPARE, RESUME, UndoStack, type UndoEntry } from './undo';

/** How much virtual time a command may take at once, as long as it only makes API calls. */
const DASH = 3000;
const REMEMBERED_COMMANDS = 30;

/** One learner's run: the cluster, their workstation and terminal, and their way through a lesson. */
export class Session {
  cluster!: Cluster;
  workstation!: Workstation;
  prometheus!: Prometheus;
  followed: string | undefined;
  readonly course: Course;
  readonly transcript = new Transcript();
  readonly terminal = new Terminal(() => this.workstation, this.transcript);
  readonly desk = new Desk(() => this.workstation);
  readonly undoStack = new UndoStack();
  readonly history = new History();
  /** Grows with each write to the API. */
  private writes = 0;
  /** `version` at the last moment in the history, or undefined if something else has changed since. */
  private recorded: number | undefined;
  private readonly startingStates: StartingStates;
  private commands: readonly RanCommand[] = [];

  private constructor(readonly lesson: Lesson) {
    this.course = new Course(lesson);
    this.startingStates = new StartingStates(lesson);
  }

  static async open({ lesson, step, saved }: OpenOptions): Promise<Session> {
    const session = new Session(lesson);
    if (saved !== undefined) await session.load(await decodeSave(saved));
    if (step !== undefined && step !== session.course.step?.id) session.goToStep(step);
    if (saved === undefined) {
      await session.enter(await session.startingStates.of(session.course.step));
      session.followed = session.course.step?.follow;
    }
    return session;
  }

  /** Changes whenever anything that the diagram shows may have. */
  get version(): number {
    return this.writes + this.cluster.journal.written;
  }

  /** Whether waiting would change anything. */
  get underWay(): boolean {
    return this.blocked || isUnderWay(this.cluster);
  }

  /** A command is running, and waits for the cluster or the clock, not for the learner. */
  get blocked(): boolean {
    const { job } = this.terminal;
    return job !== undefined && !job.wantsInput && this.desk.editing === null;
  }

  /** Queues a command, which runs as the session advances. */
  run(command: string): Promise<CommandResult> {
    return this.terminal.enqueue(command);
  }

  /** Runs to the virtual time `until`, or until `stop`, starting and ending commands on the way. */
  async advance(until: number, stop: () => boolean = () => false): Promise<void> {
    this.serveTerminal();
    while (!stop()) {
      this.remember();
      if (!(await this.cluster.step(until))) {
        if (until < Infinity) this.cluster.world.now = Math.max(this.cluster.world.now, until);
        return;
      }
      this.serveTerminal();
    }
  }

  /** Lets commands that only make a few API calls finish without waiting for the clock, even in a pause. */
  async dash(stop: () => boolean = () => false): Promise<void> {
    const { world, kernel } = this.cluster;
    const soon = (): boolean => this.terminal.job !== undefined && kernel.nextWake() <= world.now + TIMING.kubectlCall;
    const limit = world.now + DASH;
    await this.advance(Infinity, () => stop() || !soon() || world.now > limit);
  }

  /**
   * Tells when Skip wait has gone far enough. A command such as `get -w` never ends, so one that names
   * no time is given a minute past the moment at which the cluster settles.
   */
  waitIsOver(): () => boolean {
    let busyAt = this.cluster.world.now;
    return () => {
      const { now } = this.cluster.world;
      if (!isLull(this.cluster)) return false;
      const timed = /\b(sleep|timeout)\b/.test(this.transcript.entries.at(-1)?.command ?? '');
      if (!isUnderWay(this.cluster)) return !this.blocked || (!timed && now - busyAt > 60_000);
      busyAt = now;
      return false;
    };
  }

  goToStep(id: string): void {
    this.course.goTo(id);
    this.followed = this.course.step?.follow ?? this.followed;
  }

  judge(): StepState | null {
    const before = this.course.progress;
    const state = this.course.judge(this.scene());
    if (this.course.progress !== before) this.recorded = undefined;
    return state;
  }

  writeFile(name: string, text: string): void {
    this.undoStack.noteTyping(this.desk.write(name, text), text);
    this.recorded = undefined;
  }

  /** Replaces the cluster with the step's starting state. Files of the learner's own stay. */
  async prepare(): Promise<void> {
    const world = await this.startingStates.of(this.course.step);
    this.terminal.abandon();
    this.undoStack.record(PREPARE, this.moment());
    const { fs, directory } = this.scene();
    const names = fs.stat(directory)?.type === 'directory' ? fs.list(directory) : [];
    await this.enter(world);
    this.history.clear();
    for (const path of names.map((name) => resolvePath(directory, name))) {
      const entry = fs.stat(path);
      if (entry?.type === 'file' && !this.workstation.fs.stat(path)) this.workstation.fs.write(path, entry.text);
    }
    this.commands = [];
    this.course.resetBegun();
    this.followed = this.course.step?.follow;
    this.transcript.remark(
      this.terminal.directory,
      'The cluster and the lesson’s files are now as this step expects them.',
    );
  }

  async undo(): Promise<void> {
    this.terminal.abandon();
    await this.returnTo(this.undoStack.undo(this.moment()));
  }

  async redo(): Promise<void> {
    this.terminal.abandon();
    await this.returnTo(this.undoStack.redo(this.moment()));
  }

  /** Continues from an earlier time, as though nothing after it had happened. */
  async resumeFrom(time: number): Promise<void> {
    const moment = this.history.at(time);
    if (!moment) return;
    this.terminal.abandon();
    const present = this.moment();
    this.undoStack.record(RESUME, present);
    await this.restore(moment);
    this.adoptProgress(moment);
    await this.advance(Math.min(time, present.world.now));
  }

  moment(): Moment {
    const { cluster, course, transcript, commands, followed } = this;
    return {
      world: cluster.world.snapshot(),
      step: course.step?.id,
      progress: course.progress,
      transcript: transcript.entries,
      commands,
      followed,
    };
  }

  /** Puts the cluster, files and terminal back as they were. The step and progress stay. */
  async restore({ world, transcript, commands, followed, progress }: Moment): Promise<void> {
    this.terminal.abandon();
    await this.enter(world);
    this.transcript.replace(transcript);
    // A command in flight cannot be restored, so it ends as Ctrl-C would end it.
    if (transcript.length > 0 && transcript.at(-1)?.exitCode === undefined) {
      this.transcript.write('input', '^C\n');
      this.transcript.end(130);
    }
    this.commands = commands;
    this.followed = followed;
    this.course.resetBegun(progress);
  }

  save(): Promise<string> {
    const last = this.undoStack.past.at(-1);
    const beforePrepare = last?.label === PREPARE ? last.moment : undefined;
    return encodeSave({ lesson: this.lesson.id, moment: this.moment(), history: this.terminal.history, beforePrepare });
  }

  private async load({ lesson, moment, history, beforePrepare }: Save): Promise<void> {
    if (lesson !== this.lesson.id)
      throw new SaveError(`The saved work belongs to the lesson "${lesson}", so it was not opened.`);
    this.adoptProgress(moment);
    this.terminal.history = history;
    if (beforePrepare) this.undoStack.record(PREPARE, beforePrepare);
    try {
      await this.restore(moment);
    } catch (error) {
      throw damaged(error);
    }
  }

  private adoptProgress({ progress, step }: Moment): void {
    this.course.progress = progress;
    this.course.step = this.lesson.steps.find(({ id }) => id === step) ?? this.course.step;
  }

  /** Keeps a moment for the timeline once a burst of changes is over, not for each one in it. */
  private remember(): void {
    const { cluster, version } = this;
    if (version === this.recorded || !isLull(cluster)) return;
    this.recorded = version;
    this.history.record(this.moment());
  }

  private async returnTo(entry: UndoEntry | undefined): Promise<void> {
    if (!entry) return;
    await this.restore(entry.moment);
    if (entry.label === PREPARE) this.history.clear();
    if (entry.label === RESUME) this.adoptProgress(entry.moment);
    const { fs } = this.workstation;
    for (const [path, text] of entry.typed) if (fs.stat(resolvePath(path, '..'))) fs.write(path, text);
  }

  private async enter(world: WorldSnapshot): Promise<void> {
    this.cluster = await Cluster.restore(world);
    recordLifetimes(this.cluster);
    recordMetrics(this.cluster);
    this.prometheus = new Prometheus(this.cluster.world);
    this.cluster.api.watch(() => (this.writes += 1));
    this.recorded = undefined;
    this.desk.finishEditing();
    this.workstation = new Workstation(this.cluster, {
      edit: (proc, path) => this.desk.edit(proc, path),
      touched: (object) => this.follow(object),
    });
  }

  private follow(object: KubeObject): void {
    if (object.kind === 'DaemonSet') this.followed = keyOf(object);
  }

  private scene(): Scene {
    const { cluster, prometheus, workstation, terminal, transcript } = this;
    const running = terminal.job ? transcript.entries.slice(-1).map(ranCommand) : [];
    return {
      cluster,
      prometheus,
      fs: workstation.fs,
      directory: directoryOf(this.lesson, workstation),
      commands: [...this.commands, ...running],
    };
  }

  private serveTerminal(): void {
    const ended = this.terminal.collect();
    if (ended !== undefined) this.afterCommand(ended);
    const { next } = this.terminal;
    if (next === undefined) return;
    if (next.trim()) {
      const before = this.moment();
      this.undoStack.record(next, before);
      this.history.record(before);
      markCommand(this.cluster.world, next);
    }
    this.terminal.startNext();
  }

  private afterCommand(command: string): void {
    const ran = this.transcript.entries.slice(-1).map(ranCommand);
    const brief = ran.map((each) => ({ command: each.command.slice(0, 5000), output: each.output.slice(-20_000) }));
    this.commands = [...this.commands, ...brief].slice(-REMEMBERED_COMMANDS);
    for (const { when, say } of this.lesson.notes)
      if (new RegExp(when).test(command)) this.transcript.write('note', say);
    this.recorded = undefined;
    // The next command in the queue may undo what this one achieved.
    this.judge();
  }
}
