import { LIMITS } from '../base/limits';
import { isUnderWay } from '../cluster/activity';
import type { Cluster } from '../cluster/cluster';
import { TIMING } from '../cluster/timing';
import { keyOf } from '../cluster/types';
import type { WorldSnapshot } from '../cluster/world';
import type { Imported } from '../import';
import { labHost } from '../import/host';
import { directoryOf, Player, StartingStates } from '../lesson/player';
import { noteCommand, noteExit, noteFile, RECIPE } from '../lesson/recipe';
import type { RanCommand, Scene } from '../lesson/scene';
import type { Prometheus } from '../monitoring/prometheus';
import type { Lesson } from '../protocol/lesson';
import type { CommandResult, OpenOptions } from '../protocol/messages';
import type { StepState } from '../protocol/progress';
import { resolvePath } from '../sh/files';
import { COMMAND_MARKS, markCommand } from '../view/timeline';
import { isBetweenBursts } from '../workstation/headless';
import { SHELL } from '../workstation/saved-shell';
import { spellingsOf } from '../workstation/short-name';
import { Trials } from '../workstation/trials';
import type { Workstation } from '../workstation/workstation';
import { Attention } from './attention';
import { Course } from './course';
import { EditorFiles } from './editor-files';
import { Engine } from './engine';
import { History } from './history';
import type { Moment } from './moment';
import type { Save } from './save';
import { Terminal } from './terminal';
import { inBrief, ranCommand, Transcript } from './transcript';
import { isCommand, PREPARE, PRESET, RESUME, type UndoEntry, UndoStack } from './undo';
import { WayBack } from './way-back';

/** The most virtual time that `finishQuickCommands` lets pass. */
const LONGEST_QUICK_COMMAND = 3000;
const REMEMBERED_COMMANDS = 30;

/** One learner's run: the cluster, their workstation and terminal, and their way through a lesson. */
export class Session {
  readonly lesson: Lesson;
  readonly startingStates: StartingStates;
  readonly course: Course;
  readonly attention: Attention;
  readonly transcript = new Transcript();
  readonly terminal = new Terminal(() => this.workstation, this.transcript);
  readonly editor = new EditorFiles(() => this.workstation);
  readonly undoStack = new UndoStack();
  readonly history = new History();
  readonly trials = new Trials();
  /** It came from a save or a link in which time was paused. */
  opensPaused = false;
  private readonly wayBack = new WayBack(this.undoStack);
  /** While there is a presenter, its questions decide what is concealed, in place of the learner's progress. */
  presenter: { asking: boolean | undefined } | undefined;
  /** Where the last talk has got to. It is saved, so that a reload goes on from there. */
  lastBeat: Save['lastBeat'];
  /** `openSession` sets this before it returns the session. */
  private engine!: Engine;
  /** The latest commands and their output, for checks. */
  private commands: readonly RanCommand[] = [];
  /** `version` at the last moment in the history, or undefined if something else has changed since. */
  private recorded: number | undefined;
  #edits = 0;

  constructor({ lesson, unguided, progress = {} }: OpenOptions) {
    this.lesson = lesson;
    this.course = new Course(lesson, progress, !unguided);
    this.attention = new Attention(this.course, () => this.workstation);
    this.startingStates = new StartingStates(lesson);
  }

  get cluster(): Cluster {
    return this.engine.cluster;
  }

  get workstation(): Workstation {
    return this.engine.workstation;
  }

  get prometheus(): Prometheus {
    return this.engine.prometheus;
  }

  /** Grows whenever anything that the diagram shows may have changed. It starts again when the cluster is replaced. */
  get version(): number {
    return this.engine.version;
  }

  get objectsVersion(): number {
    return this.engine.objectsVersion;
  }

  /** Grows with each command, each edit of a file, and each change to another world. */
  get edits(): number {
    return this.#edits;
  }

  /** Whether waiting would change anything. */
  get underWay(): boolean {
    return this.blocked || isUnderWay(this.cluster) || this.course.waiting;
  }

  /** A command is running, and waits for the cluster or the clock, not for the learner. */
  get blocked(): boolean {
    const { commandLine } = this.terminal;
    return commandLine !== undefined && !commandLine.wantsInput && this.editor.editing === null;
  }

  /** Whether the reasons that would give an answer away are hidden. */
  get concealed(): boolean {
    return this.presenter?.asking ?? this.course.concealed;
  }

  /** Whether saying what Apply would do with this text would answer a question, now or in a later step. */
  withholdsPreviewOf(text: string): boolean {
    return this.concealed || Object.keys(this.lesson.files).some((name) => this.course.asksLaterAbout({ name, text }));
  }

  /** Queues a command, which runs as the session advances. */
  run(command: string): Promise<CommandResult> {
    this.#edits++;
    return this.terminal.enqueue(command);
  }

  /** Runs to the virtual time `until`, or until `stop`, starting and ending commands on the way. */
  async advance(until: number, stop: () => boolean = () => false): Promise<void> {
    this.serveTerminal();
    while (!stop()) {
      this.recordHistory();
      if (!(await this.cluster.step(until))) {
        if (until < Infinity) this.cluster.world.now = Math.max(this.cluster.world.now, until);
        return;
      }
      this.serveTerminal();
    }
  }

  /** Lets commands that only make a few API calls finish without waiting for the clock, even in a pause. */
  finishQuickCommands(): Promise<void> {
    return this.advance(Infinity, this.endOfQuickCommands());
  }

  /** Makes the test that tells when no command is left that would end without the clock. */
  endOfQuickCommands(): () => boolean {
    const { world, kernel } = this.cluster;
    const limit = world.now + LONGEST_QUICK_COMMAND;
    const goesOnSoon = (): boolean =>
      this.terminal.commandLine !== undefined && kernel.nextWake() <= world.now + TIMING.kubectlCall;
    return () => !goesOnSoon() || world.now > limit;
  }

  goToStep(id: string): void {
    const left = this.course.step;
    if (id !== left?.id) this.judgeLater();
    this.course.goTo(id);
    if (this.course.step !== left) this.attention.enterStep();
  }

  /** Checks the step against the cluster, and records a pass in the progress. */
  judge(): StepState | null {
    const before = this.course.progress;
    const scene = this.scene();
    const state = this.course.judge(scene);
    const task = this.course.step?.task;
    if (state?.check && task) state.check = this.wayBack.addTo(state.check, task, scene);
    if (this.course.progress !== before) this.recorded = undefined;
    return state;
  }

  /** Waits for the trials on which a pass may depend. */
  async judged(): Promise<void> {
    if (this.course.trying) await this.trials.settled(() => this.judge());
  }

  /** Writes what the learner typed in the editor. */
  writeFile(name: string, text: string): void {
    const path = this.attention.whileEditing(() => this.editor.write(name, text));
    this.undoStack.noteTyping(path, text);
    noteFile(this.cluster.world, path, text);
    this.#edits++;
    this.recorded = undefined;
  }

  /** What a lesson's checks look at. */
  scene(): Scene {
    const { cluster, prometheus, workstation, terminal } = this;
    const running = terminal.commandLine ? this.lastCommand() : [];
    return {
      cluster,
      prometheus,
      fs: workstation.fs,
      directory: directoryOf(this.lesson, workstation),
      commands: [...this.commands, ...running],
      trials: this.trials,
    };
  }

  moment(): Moment {
    const { cluster, course, transcript, commands, attention } = this;
    return {
      world: cluster.world.snapshot(),
      step: course.step?.id,
      progress: course.progress,
      transcript: transcript.entries,
      commands,
      ...attention.snapshot(),
    };
  }

  /** The present moment, which brings the timeline's history along when the session goes back to it. */
  bookmark(): Moment {
    return this.history.bookmark(this.moment());
  }

  toSave(): Save {
    const { lesson, terminal, undoStack } = this;
    const undo = undoStack.recent(LIMITS.savedUndoSteps);
    return { lesson: lesson.id, moment: this.moment(), history: terminal.history, undo };
  }

  /** Replaces the cluster with the step's starting state, and then runs `played` unseen. The learner's own files stay. */
  async prepare(played: readonly { command: string; now: boolean }[] = []): Promise<void> {
    const player = await Player.restore(this.lesson, await this.startingStates.of(this.course.step));
    for (const { command, now } of played) await player.run(command, now);
    await this.replaceCluster(PREPARE, player, (path) => !player.scene.fs.stat(path));
    this.course.reopenTask();
    this.terminal.remark('The cluster and the lesson’s files are now as this step expects them.');
  }

  async loadPreset(preset: string): Promise<void> {
    await this.replaceCluster(PRESET, await Player.fresh({ ...this.lesson, cluster: { preset } }), () => true);
    this.terminal.remark(`This is a fresh ${preset}-node cluster. Your files are as they were.`);
  }

  async loadImported({ world, shown }: Imported): Promise<void> {
    await this.replaceCluster(PRESET, await Player.fresh(this.lesson, world), () => true);
    if (shown) this.attention.pick(shown);
    this.terminal.remark('This is the cluster that you imported. Your files are as they were.');
  }

  async undo(): Promise<void> {
    if (this.undoStack.state().undo !== null) await this.returnTo(this.undoStack.undo(await this.leave()), 'undo');
  }

  async redo(): Promise<void> {
    if (this.undoStack.state().redo !== null) await this.returnTo(this.undoStack.redo(await this.leave()), 'redo');
  }

  /** Continues from an earlier time, as though nothing after it had happened. */
  async resumeFrom(time: number): Promise<void> {
    const moment = this.history.at(time);
    if (!moment) return;
    const { now } = this.cluster.world;
    await this.rewind(moment);
    await this.advance(Math.min(time, now));
  }

  /** Goes back to a moment of the history, or to a bookmark, with its step and progress. It can be undone. */
  async rewind(moment: Moment): Promise<void> {
    this.undoStack.record(RESUME, await this.leave());
    await this.restore(moment);
    this.history.returnTo(moment, true);
    this.course.restore(moment);
  }

  /** Puts the cluster, files and terminal back as they were. The step and progress stay. */
  async restore(moment: Omit<Moment, 'step'>): Promise<void> {
    this.terminal.abandon();
    await this.startEngine(moment.world);
    this.transcript.restore(moment.transcript);
    this.commands = moment.commands;
    this.attention.restore(moment);
    this.course.returnTo(moment.progress);
    this.showNotes();
  }

  /** Begins with the step's starting state. */
  async openStep(): Promise<void> {
    await this.startEngine(await this.startingStates.of(this.course.step));
    this.attention.reset();
    this.course.takeOver();
  }

  private async startEngine(world: WorldSnapshot): Promise<void> {
    this.engine = await Engine.start(world, {
      ...labHost({ withholds: (text) => this.withholdsPreviewOf(text), giveWay: () => this.trials.host.giveWay() }),
      edit: (proc, path, program) => this.editor.edit(proc, path, program),
      concealed: () => this.concealed,
      touched: (object) => {
        if (object.kind === 'DaemonSet') this.attention.touch(keyOf(object));
      },
    });
    this.trials.forget();
    this.recorded = undefined;
    this.#edits++;
    this.editor.finishEditing();
  }

  /** Stops the running and queued commands, and gives the session as it then stands, to come back to. */
  private async leave(): Promise<Moment> {
    await this.judged();
    const { commandLine } = this.terminal;
    const shellOnly = commandLine?.hasEffects === false;
    this.terminal.abandon();
    if (shellOnly) {
      this.undoStack.noteShellOnly();
      // This cluster may run on, so the command's processes must be gone from it.
      await this.cluster.kernel.run();
    }
    return this.bookmark();
  }

  /** Replaces the cluster with the player's. Of the learner's files, it keeps those that `keeps` chooses. */
  private async replaceCluster(label: string, player: Player, keeps: (path: string) => boolean): Promise<void> {
    this.undoStack.record(label, await this.leave());
    const { fs, directory } = this.scene();
    const names = fs.stat(directory)?.type === 'directory' ? fs.list(directory) : [];
    await this.startEngine(player.snapshot());
    this.history.clear();
    for (const path of names.map((name) => resolvePath(directory, name))) {
      const entry = fs.stat(path);
      if (entry?.type === 'file' && keeps(path)) this.putFile(path, entry.text);
    }
    this.commands = player.scene.commands;
    this.course.takeOver({ begun: this.commands.length > 0 });
    this.attention.reset();
  }

  private async returnTo(entry: UndoEntry | undefined, direction: 'undo' | 'redo'): Promise<void> {
    if (!entry) return;
    if (entry.shellOnly) return this.returnShellTo(entry);
    await this.restore(entry.moment);
    this.history.returnTo(entry.moment, direction === 'undo' && isCommand(entry));
    if (entry.label === RESUME) this.course.restore(entry.moment);
    for (const [path, text] of entry.typed)
      if (this.workstation.fs.stat(resolvePath(path, '..'))) this.putFile(path, text);
  }

  /** Puts back the shell and the records of what was run in it. The cluster, its clock and its processes go on. */
  private returnShellTo({ moment, typed }: UndoEntry): void {
    const { world } = this.cluster;
    world.revert(moment.world, SHELL);
    world.revert(moment.world, COMMAND_MARKS);
    world.revert(moment.world, RECIPE, 'recipe');
    for (const [path, text] of typed) noteFile(world, path, text);
    this.transcript.restore(moment.transcript);
    this.commands = moment.commands;
    this.attention.restore(moment);
    this.recorded = undefined;
    this.#edits++;
  }

  /** Writes a file on the learner's behalf. */
  private putFile(path: string, text: string): void {
    this.workstation.fs.write(path, text);
    noteFile(this.cluster.world, path, text);
  }

  /** Keeps a moment for the timeline once a burst of changes is over, not for each one in it. */
  private recordHistory(): void {
    const { cluster, version } = this;
    if (version === this.recorded || !isBetweenBursts(cluster)) return;
    this.recorded = version;
    this.history.record(this.moment());
  }

  private serveTerminal(): void {
    const ended = this.terminal.collect();
    if (ended) this.afterCommand(ended.command, ended.commandLine.hasEffects);
    this.showNotes();
    const { next } = this.terminal;
    if (next === undefined) return;
    if (next.trim()) {
      this.judgeLater();
      const before = this.moment();
      this.undoStack.record(next, before);
      this.history.record(before);
      markCommand(this.cluster.world, next);
      noteCommand(this.cluster, next);
    }
    this.terminal.startNext();
  }

  private judgeLater(): void {
    if (this.course.trying) this.course.judgeLater(this.scene());
  }

  private lastCommand(): RanCommand[] {
    return this.transcript.entries.slice(-1).map((entry) => ranCommand(entry, this.workstation.reads));
  }

  private showNotes(): void {
    const { notes } = this.cluster;
    while (notes.length > 0) this.terminal.remark(notes.shift() as string);
  }

  private afterCommand(command: string, hadEffects: boolean): void {
    if (command.trim() && !hadEffects) this.undoStack.noteShellOnly();
    if (command.trim()) noteExit(this.cluster.world, this.transcript.entries.at(-1)?.exitCode ?? 0);
    const [earlier, ran] = [this.commands, this.lastCommand()];
    this.commands = [...earlier, ...ran];
    for (const { when, say } of this.lesson.notes)
      if (spellingsOf(command).some((text) => new RegExp(when).test(text))) this.transcript.write('note', say);
    this.recorded = undefined;
    // The next command in the queue may undo what this one achieved.
    this.judge();
    this.commands = [...earlier, ...ran.map(inBrief)].slice(-REMEMBERED_COMMANDS);
  }
}
