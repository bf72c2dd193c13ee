import { firstFailure, firstFailureOnceTried } from '../lesson/checks';
import { Player } from '../lesson/player';
import type { Step } from '../protocol/lesson';
import { type Beat, beatsOf } from '../protocol/presenter';
import { commandsIn } from '../protocol/steps';
import type { Moment } from './moment';
import type { Session } from './session';

type RunBeat = Extract<Beat, { type: 'run' }>;

const isRun = (beat: Beat): beat is RunBeat => beat.type === 'run';

/** Plays a lesson's route beat by beat, and brings the cluster back to it when a detour would make it fail. */
export class Presenter {
  #position: number;
  private readonly beats: Beat[];
  /** The session as it was before each beat that has been played here. */
  private readonly marks = new Map<number, Moment>();
  /** The session's `edits` after the last beat, or undefined if the cluster is not known to be on the route. */
  private edits: number | undefined;

  constructor(private readonly session: Session) {
    const { lesson, course } = session;
    this.beats = beatsOf(lesson);
    const indexOf = (step: Step | undefined): number => (step ? lesson.steps.indexOf(step) : 0);
    const first = this.beats.findIndex(({ step }) => indexOf(step) >= indexOf(course.step));
    this.#position = Math.max(0, first);
    const beat = this.beats[this.position];
    if (beat) session.goToStep(beat.step.id);
    if (beat?.type === 'title') this.#position++;
  }

  /** How many beats have been played. */
  get position(): number {
    return this.#position;
  }

  /** A question is on screen, and no command has begun to answer it. */
  get asking(): boolean {
    return (
      this.beats[this.position - 1]?.type === 'ask' ||
      (this.beats[this.position]?.type === 'ask' && this.isAt(this.position))
    );
  }

  async next(): Promise<void> {
    const { session, position } = this;
    const beat = this.beats[position];
    if (!beat) return;
    session.terminal.interrupt();
    await session.finishQuickCommands();
    this.marks.set(position, session.bookmark());
    const arriving = beat.step !== this.beats[position - 1]?.step;
    session.goToStep(beat.step.id);
    if (arriving || this.edits !== session.edits) await this.rejoin(beat.step);
    if (beat.type === 'run') void session.run(beat.command);
    this.edits = session.edits;
    this.#position++;
  }

  async previous(): Promise<void> {
    if (this.#position === 0) return;
    const mark = this.marks.get(--this.#position);
    const shown = this.beats[Math.max(0, this.position - 1)]!;
    if (mark) await this.session.rewind(mark);
    else {
      this.session.goToStep(this.beats[this.position]!.step.id);
      await this.rebuild();
      this.session.goToStep(shown.step.id);
    }
    this.edits = undefined;
  }

  async restartStep(): Promise<void> {
    const { session } = this;
    this.#position = Math.max(
      0,
      this.beats.findIndex(({ step }) => step === session.course.step),
    );
    session.transcript.clear();
    await this.rebuild();
  }

  private isAt(position: number): boolean {
    return this.beats[position]?.step === this.session.course.step;
  }

  /** The step's commands that have been played, and those to come. */
  private commands(): { played: RunBeat[]; left: RunBeat[] } {
    const here = (beats: Beat[]): RunBeat[] =>
      beats.filter(isRun).filter(({ step }) => step === this.session.course.step);
    return { played: here(this.beats.slice(0, this.position)), left: here(this.beats.slice(this.position)) };
  }

  private rebuild(): Promise<void> {
    return this.session.prepare(this.commands().played);
  }

  private async rejoin(step: Step): Promise<void> {
    if (await this.wouldWork(step)) return;
    await this.rebuild();
  }

  /** Tries the rest of the step on a copy of the world. */
  private async wouldWork(step: Step): Promise<boolean> {
    const { session } = this;
    const { played, left } = this.commands();
    const scene = session.scene();
    if (firstFailure(played.length === 0 ? [...step.needs, ...step.startsWith] : step.needs, scene)) return false;
    const player = await Player.restore(session.lesson, session.moment().world, scene.commands);
    const expected = await session.startingStates.exitCodesOf(step);
    let passed = !step.task;
    const checks = step.task?.checks ?? [];
    // A detour may have done the task already, and the rest of the solution may then take it back.
    const solvedAt = left.length - commandsIn(step.task?.after ?? []).length;
    for (const [index, { command, now }] of left.entries()) {
      if (!now) await player.settle();
      if (index >= solvedAt) passed ||= !(await firstFailureOnceTried(checks, player.scene));
      const { exitCode } = await player.run(command, true);
      if (exitCode !== 0 && expected[played.length + index] === 0) return false;
    }
    return passed || left.length === 0 || player.settleUntilHeld(checks);
  }
}
