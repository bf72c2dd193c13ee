import type { Step } from '../protocol/lesson';
import { type Beat, beatsOf, type RunBeat, stepsOnRoute } from '../protocol/presenter';
import type { StageState } from '../protocol/state';
import type { Moment } from './moment';
import { RouteCheck, type RoutePoint } from './route-check';
import type { Session } from './session';
import { endOfWait } from './skip-wait';

const TOPIC = 'route';
const INTERRUPTED = 130;

const isRun = (beat: Beat): beat is RunBeat => beat.type === 'run';
const runsNow = (beat: Beat | undefined): boolean => beat?.type === 'run' && beat.now;
const needsRest = (beat: Beat | undefined): boolean => beat !== undefined && !beat.now;

/** Plays a route beat by beat, and brings the cluster back to it when a detour would make a beat untrue. */
export class Presenter {
  #position = 0;
  private steps: string[] = [];
  private beats: Beat[] = [];
  private readonly check: RouteCheck;
  /** The session as it was before each beat that has been played here. */
  private readonly marks = new Map<number, Moment>();
  /** The session's `edits` when the cluster was last known to be on the route. */
  private edits: number | undefined;
  private offRoute = false;
  /** The first card has not been seen on a cluster that fits it, so a press must not pass over it. */
  private opening = true;

  /** It goes on from the beat at which the session was last presented, if that is in the step on show. */
  constructor(
    private readonly session: Session,
    private readonly route = session.lastBeat?.route,
  ) {
    const { lastBeat, course } = session;
    this.check = new RouteCheck(session);
    this.enterStep(lastBeat?.step === course.step?.id ? lastBeat?.played : undefined);
  }

  /** How many beats have been played. The last of them is on show. */
  get position(): number {
    return this.#position;
  }

  /** A question is on screen and no command has begun to answer it, or a prediction comes before the next command. */
  get asking(): boolean {
    const { shown } = this;
    const next = this.beats.slice(this.position).find(({ type, step }) => type !== 'text' || step !== shown?.step);
    const predicts = next?.type === 'ask' && next.step === shown?.step && next.question.kind === 'predict';
    return !this.offRoute && (shown?.type === 'ask' || predicts);
  }

  /** Catches up with what has been done by other means than the clicker. */
  state(): StageState {
    if (this.shown?.step !== this.session.course.step) this.enterStep();
    this.watchRoute();
    const { steps, route, offRoute } = this;
    return { steps, route, offRoute, restsFirst: needsRest(this.beats[this.position]) };
  }

  async next(): Promise<void> {
    const { session, position, shown } = this;
    const beat = this.beats[position];
    if (!shown || (!beat && !this.offRoute)) return;
    session.terminal.interrupt();
    await session.finishQuickCommands();
    if (!beat || (this.opening && this.offRoute)) return this.rejoin();
    this.marks.set(position, session.bookmark());
    session.goToStep(beat.step.id);
    // What a command finds `now` depends on how long the talk has taken since the last one.
    const isInDoubt = beat.step !== shown.step || runsNow(beat) || !this.isKnownOnRoute;
    if (isInDoubt && !(await this.fits(beat))) await this.rebuild(needsRest(beat));
    if (beat.type === 'run') void session.run(beat.command);
    this.moveTo(position + 1);
    this.noteOnRoute();
  }

  async previous(): Promise<void> {
    if (this.position <= 1) return;
    this.moveTo(this.position - 1);
    const mark = this.marks.get(this.position);
    if (mark) return this.session.rewind(mark);
    this.session.goToStep(this.shown!.step.id);
    if (await this.fits(this.shown!)) this.noteOnRoute();
    else await this.rejoin();
  }

  async restartStep(): Promise<void> {
    this.moveTo(this.firstOf(this.session.course.step) + 1);
    this.session.transcript.clear();
    await this.rejoin();
  }

  /** Puts the cluster back as the beat on show expects it. */
  async rejoin(): Promise<void> {
    await this.rebuild(!this.beats[this.position]?.now && needsRest(this.shown));
    this.noteOnRoute();
  }

  private get shown(): Beat | undefined {
    return this.beats[this.position - 1];
  }

  private get isKnownOnRoute(): boolean {
    const { edits, transcript } = this.session;
    return this.edits === edits && transcript.entries.at(-1)?.exitCode !== INTERRUPTED;
  }

  private firstOf(step: Step | undefined): number {
    return this.beats.findIndex((beat) => beat.step === step);
  }

  /** A step that the route leaves out is added to it. Past the route's end, so are all those that follow. */
  private enterStep(played = 1): void {
    const { lesson, course } = this.session;
    const ahead = lesson.steps.slice(lesson.steps.indexOf(course.step!)).map(({ id }) => id);
    const onRoute = stepsOnRoute(lesson, this.route);
    const added = ahead.some((id) => onRoute.includes(id)) ? ahead.slice(0, 1) : ahead;
    this.steps = [...new Set([...onRoute, ...added])];
    this.beats = beatsOf(lesson, this.steps);
    const position = this.firstOf(course.step) + played;
    this.moveTo(this.beats[position - 1]?.step === course.step ? position : this.firstOf(course.step) + 1);
    this.marks.clear();
    this.edits = undefined;
    this.opening = true;
  }

  private moveTo(position: number): void {
    this.#position = position;
    const step = this.shown?.step;
    this.session.lastBeat = step && { route: this.route, step: step.id, played: position - this.firstOf(step) };
  }

  private noteOnRoute(): void {
    this.edits = this.session.edits;
    this.offRoute = this.opening = false;
    this.session.trials.forget(TOPIC);
  }

  private playedIn(step: Step | undefined): RunBeat[] {
    return this.beats
      .slice(0, this.position)
      .filter(isRun)
      .filter((beat) => beat.step === step);
  }

  /** For the beat on show, or the next. */
  private pointOf({ step, card }: Beat): RoutePoint {
    const next = this.beats[this.position];
    const mayBeAhead = next?.type === 'run' && next.step === step;
    return { step, played: this.playedIn(step).length, mayBeAhead, withFile: card.withFile === true };
  }

  private fits(beat: Beat): Promise<boolean> {
    return this.check.holdsAt(this.pointOf(beat));
  }

  private async rebuild(settled: boolean): Promise<void> {
    const { session } = this;
    await session.prepare(this.playedIn(session.course.step));
    if (settled && session.underWay) await session.advance(Infinity, endOfWait(session));
  }

  /** Finds out in the background whether a detour has made the card on show untrue. */
  private watchRoute(): void {
    const { session, shown, position } = this;
    if (!shown || this.isKnownOnRoute) return;
    const { edits, trials, terminal } = session;
    const point = this.pointOf(shown);
    const giveWay = async (): Promise<void> => {
      await trials.host.giveWay();
      if (session.edits !== edits) throw new Error('The session has moved on.');
    };
    const answer = trials.ask(TOPIC, [this, shown, position, edits, terminal.commandLine], () =>
      this.check.holdsAt(point, giveWay).catch(() => false),
    );
    if (!answer) return;
    this.offRoute = !answer.value;
    this.opening &&= this.offRoute;
  }
}
