import { Player } from '../lesson/player';
import { resolvePath } from '../sh/files';
import { History } from './history';
import type { Moment } from './moment';
import type { Session } from './session';
import { PREPARE, PRESET, RESUME, type UndoEntry, UndoStack } from './undo';

/** Takes a session to another world: an earlier one, or one made for it. Each journey can be undone. */
export class Travel {
  readonly undoStack = new UndoStack();
  readonly history = new History();

  constructor(private readonly session: Session) {}

  /** Replaces the cluster with the step's starting state, and then runs `played` unseen. The learner's own files stay. */
  async prepare(played: readonly { command: string; now: boolean }[] = []): Promise<void> {
    const { lesson, startingStates, course } = this.session;
    const player = await Player.restore(lesson, await startingStates.of(course.step));
    for (const { command, now } of played) await player.run(command, now);
    await this.replace(PREPARE, player, (path) => !player.scene.fs.stat(path));
    this.remark('The cluster and the lesson’s files are now as this step expects them.');
  }

  async loadPreset(preset: string): Promise<void> {
    await this.replace(PRESET, await Player.fresh({ ...this.session.lesson, cluster: { preset } }), () => true);
    this.remark(`This is a fresh ${preset}-node cluster. Your files are as they were.`);
  }

  undo(): Promise<void> {
    return this.returnTo(this.undoStack.undo(this.leave()));
  }

  redo(): Promise<void> {
    return this.returnTo(this.undoStack.redo(this.leave()));
  }

  /** Continues from an earlier time, as though nothing after it had happened. */
  async resumeFrom(time: number): Promise<void> {
    const moment = this.history.at(time);
    if (!moment) return;
    const { now } = this.session.cluster.world;
    await this.rewind(moment);
    await this.session.advance(Math.min(time, now));
  }

  /** Goes back to a moment, with its step and progress. */
  async rewind(moment: Moment): Promise<void> {
    this.undoStack.record(RESUME, this.leave());
    await this.session.restore(moment);
    this.session.course.adopt(moment);
  }

  /** The present, once its commands have been stopped. */
  private leave(): Moment {
    this.session.terminal.abandon();
    return this.session.moment();
  }

  private remark(text: string): void {
    this.session.transcript.remark(this.session.terminal.directory, text);
  }

  /** Takes a played cluster in place of this one, with those of the learner's files that `keeps` chooses. */
  private async replace(label: string, player: Player, keeps: (path: string) => boolean): Promise<void> {
    const { session } = this;
    this.undoStack.record(label, this.leave());
    const { fs, directory } = session.scene();
    const names = fs.stat(directory)?.type === 'directory' ? fs.list(directory) : [];
    await session.enter(player.snapshot());
    this.history.clear();
    for (const path of names.map((name) => resolvePath(directory, name))) {
      const entry = fs.stat(path);
      if (entry?.type === 'file' && keeps(path)) session.putFile(path, entry.text);
    }
    session.commands = player.scene.commands;
    session.course.takeOver({ begun: session.commands.length > 0 });
    session.attention.reset();
  }

  private async returnTo(entry: UndoEntry | undefined): Promise<void> {
    if (!entry) return;
    const { session } = this;
    await session.restore(entry.moment);
    if (entry.label === PREPARE || entry.label === PRESET) this.history.clear();
    if (entry.label === RESUME) session.course.adopt(entry.moment);
    for (const [path, text] of entry.typed)
      if (session.workstation.fs.stat(resolvePath(path, '..'))) session.putFile(path, text);
  }
}
