import { isUnderWay } from '../cluster/activity';
import { Cluster } from '../cluster/cluster';
import { TIMING } from '../cluster/timing';
import { keyOf } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import type { RanCommand, Scene } from '../lesson/checks';
import { directoryOf, StartingStates } from '../lesson/player';
import { noteCommand, noteExit, noteFile } from '../lesson/recipe';
import { Prometheus } from '../monitoring/prometheus';
import { recordMetrics } from '../monitoring/samples';
import type { Lesson } from '../protocol/lesson';
import type { CommandResult, OpenOptions } from '../protocol/messages';
import type { StepState } from '../protocol/progress';
import { markCommand, recordLifetimes } from '../view/timeline';
import { isLull } from '../workstation/headless';
import { spellingsOf } from '../workstation/short-name';
import { Workstation } from '../workstation/workstation';
import { Attention } from './attention';
import { Course } from './course';
import { Desk } from './desk';
import type { Link } from './link/link';
import type { Moment } from './moment';
import type { Presenter } from './presenter';
import { begin, linkOf, saveOf } from './storing';
import { Terminal } from './terminal';
import { ranCommand, Transcript } from './transcript';
import { Travel } from './travel';

/** How much virtual time a command may take at once, as long as it only makes API calls. */
const DASH = 3000;
const REMEMBERED_COMMANDS = 30;

/** One learner's run: the cluster, their workstation and terminal, and their way through a lesson. */
export class Session {
  cluster!: Cluster;
  workstation!: Workstation;
  prometheus!: Prometheus;
  presenter: Presenter | undefined;
  /** Grows with each command, edit or journey through time. */
  edits = 0;
  readonly startingStates: StartingStates;
  readonly course: Course;
  readonly transcript = new Transcript();
  readonly terminal = new Terminal(() => this.workstation, this.transcript);
  readonly desk = new Desk(() => this.workstation);
  readonly attention = new Attention(this);
  readonly travel = new Travel(this);
  /** Grows with each write to the API. */
  private writes = 0;
  /** `version` at the last moment in the history, or undefined if something else has changed since. */
  private recorded: number | undefined;
  commands: readonly RanCommand[] = [];

  private constructor(
    readonly lesson: Lesson,
    private readonly guided: boolean,
  ) {
    this.course = new Course(lesson);
    this.startingStates = new StartingStates(lesson);
  }

  static async open(options: OpenOptions): Promise<Session> {
    const session = new Session(options.lesson, !options.unguided);
    await begin(session, options);
    return session;
  }

  /** Changes whenever anything that the diagram shows may have. */
  get version(): number {
    return this.writes + this.cluster.journal.written;
  }

  /** Whether waiting would change anything. */
  get underWay(): boolean {
    return this.blocked || isUnderWay(this.cluster) || this.course.waiting;
  }

  /** A command is running, and waits for the cluster or the clock, not for the learner. */
  get blocked(): boolean {
    const { job } = this.terminal;
    return job !== undefined && !job.wantsInput && this.desk.editing === null;
  }

  /** Whether the reasons that would give an answer away are hidden. */
  get concealed(): boolean {
    return this.presenter?.asking ?? (this.guided && this.course.concealed);
  }

  /** Queues a command, which runs as the session advances. */
  run(command: string): Promise<CommandResult> {
    this.edits++;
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
    const left = this.course.step;
    this.course.goTo(id);
    if (this.course.step !== left) this.attention.enterStep();
  }

  judge(): StepState | null {
    const before = this.course.progress;
    const state = this.course.judge(this.scene());
    if (this.course.progress !== before) this.recorded = undefined;
    return state;
  }

  writeFile(name: string, text: string): void {
    const path = this.attention.whileEditing(() => this.desk.write(name, text));
    this.travel.undoStack.noteTyping(path, text);
    noteFile(this.cluster.world, path, text);
    this.edits++;
    this.recorded = undefined;
  }

  moment(): Moment {
    const { cluster, course, transcript, commands, attention } = this;
    return {
      world: cluster.world.snapshot(),
      step: course.step?.id,
      progress: course.progress,
      transcript: transcript.entries,
      commands,
      followed: attention.followed,
      picked: attention.picked,
    };
  }

  /** Puts the cluster, files and terminal back as they were. The step and progress stay. */
  async restore({ world, transcript, commands, followed, picked, progress }: Moment): Promise<void> {
    this.terminal.abandon();
    await this.enter(world);
    this.transcript.replace(transcript);
    // A command in flight cannot be restored, so it ends as Ctrl-C would end it.
    if (transcript.length > 0 && transcript.at(-1)?.exitCode === undefined) {
      this.transcript.write('input', '^C\n');
      this.transcript.end(130);
    }
    this.commands = commands;
    this.attention.followed = followed;
    this.attention.picked = picked;
    this.course.returnTo(progress);
  }

  save(): Promise<string> {
    return saveOf(this);
  }

  link(withProgress: boolean): Link {
    return linkOf(this, withProgress);
  }

  /** Writes a file on the learner's behalf. */
  putFile(path: string, text: string): void {
    this.workstation.fs.write(path, text);
    noteFile(this.cluster.world, path, text);
  }

  /** Keeps a moment for the timeline once a burst of changes is over, not for each one in it. */
  private remember(): void {
    const { cluster, version } = this;
    if (version === this.recorded || !isLull(cluster)) return;
    this.recorded = version;
    this.travel.history.record(this.moment());
  }

  /** Takes another world. The terminal and progress stay. */
  async enter(world: WorldSnapshot): Promise<void> {
    this.cluster = await Cluster.restore(world);
    recordLifetimes(this.cluster);
    recordMetrics(this.cluster);
    this.prometheus = new Prometheus(this.cluster.world);
    this.cluster.api.watch(() => (this.writes += 1));
    this.recorded = undefined;
    this.edits++;
    this.desk.finishEditing();
    this.workstation = new Workstation(this.cluster, {
      edit: (proc, path) => this.desk.edit(proc, path),
      touched: (object) => {
        if (object.kind === 'DaemonSet') this.attention.touch(keyOf(object));
      },
    });
  }

  scene(): Scene {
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
      this.travel.undoStack.record(next, before);
      this.travel.history.record(before);
      markCommand(this.cluster.world, next);
      noteCommand(this.cluster, next);
    }
    this.terminal.startNext();
  }

  private afterCommand(command: string): void {
    if (command.trim()) noteExit(this.cluster.world, this.transcript.entries.at(-1)?.exitCode ?? 0);
    const ran = this.transcript.entries.slice(-1).map(ranCommand);
    const brief = ran.map((each) => ({ command: each.command.slice(0, 5000), output: each.output.slice(-20_000) }));
    this.commands = [...this.commands, ...brief].slice(-REMEMBERED_COMMANDS);
    for (const { when, say } of this.lesson.notes)
      if (spellingsOf(command).some((text) => new RegExp(when).test(text))) this.transcript.write('note', say);
    this.recorded = undefined;
    // The next command in the queue may undo what this one achieved.
    this.judge();
  }
}
