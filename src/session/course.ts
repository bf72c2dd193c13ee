import { equal, own } from '../base/json';
import { firstFailure } from '../lesson/checks';
import type { Failure } from '../lesson/failure';
import { laterVerdict } from '../lesson/later-verdict';
import type { Scene } from '../lesson/scene';
import type { Lesson, Step } from '../protocol/lesson';
import type { CheckResult, Progress, StepProgress, StepState } from '../protocol/progress';
import {
  answersTo,
  canBeGivenUp,
  canBePassed,
  commandsOf,
  hasOpenPrediction,
  isGivenUp,
  offersReasons,
  progressOf,
  questionsOf,
} from '../protocol/steps';
import { hintsOnShow, withNextHint } from './leads';

const GIVEN: CheckResult = {
  status: 'open',
  message:
    'This came done with the cluster that you were given, so it does not count. Press Reset step to do it yourself.',
};

const TOO_LATE: CheckResult = {
  status: 'open',
  message: 'The cluster meets the task now. Restart it to earn a pass.',
};

/** Where the learner is in a lesson, and what they have passed. */
export class Course {
  #step: Step | undefined;
  #progress: Progress;
  #check: CheckResult | undefined;
  /** Moments that the learner left while a check was being tried, oldest first. */
  private unjudged: { step: Step; verdict: ReturnType<typeof laterVerdict> }[] = [];
  /** What the check said when the step was opened. While it still says that, the learner has not got anything wrong. */
  private firstMessage: string | undefined;

  constructor(
    private readonly lesson: Lesson,
    progress: Progress = {},
    /** Whether the lesson's text is on screen. Without it, there are no questions whose answers would need hiding. */
    private readonly guided = true,
  ) {
    this.#step = lesson.steps[0];
    this.#progress = progress;
  }

  get step(): Step | undefined {
    return this.#step;
  }

  get progress(): Progress {
    return this.#progress;
  }

  /** Whether the step's check was last seen waiting for something under way. */
  get waiting(): boolean {
    return this.#check?.status === 'waiting' && !this.#check.trying;
  }

  /** Whether a pass may depend on a trial that was last seen running. */
  get trying(): boolean {
    return this.#check?.trying === true || this.unjudged.length > 0;
  }

  /** The learner is to find a fault for themselves. That may go on into the next step. */
  get diagnosing(): boolean {
    const { taskPassed, reasonsShown } = this.current;
    const { step, lesson } = this;
    const next = lesson.steps[lesson.steps.indexOf(step!) + 1];
    const goesOn =
      next?.conceal === true &&
      next.start.from === step?.id &&
      next.start.run.length === 0 &&
      !progressOf(this.#progress, next.id).taskPassed;
    return step?.conceal === true && (!taskPassed || goesOn) && !reasonsShown;
  }

  /** Whether the reasons that would give an answer away are hidden. */
  get concealed(): boolean {
    const predicting = this.#step !== undefined && hasOpenPrediction(this.#step, this.current);
    return this.guided && (this.diagnosing || predicting);
  }

  /** Whether a later step will ask what applying this file does, which a preview of it would give away. */
  asksLaterAbout({ name, text }: { name: string; text: string }): boolean {
    const { steps, files } = this.lesson;
    if (own(files, name) !== text) return false;
    const applies = (step: Step): boolean => commandsOf(step).some((command) => command.text.includes(name));
    const first = steps.findIndex(applies);
    const asking = steps[first];
    return (
      first > steps.indexOf(this.#step!) &&
      asking !== undefined &&
      hasOpenPrediction(asking, progressOf(this.#progress, asking.id))
    );
  }

  goTo(id: string): void {
    const step = this.lesson.steps.find((each) => each.id === id);
    if (!step) throw new Error(`This lesson has no step "${id}".`);
    if (step !== this.#step) this.firstMessage = this.#check = undefined;
    this.#step = step;
  }

  /** Takes the step and progress of a moment, a save or a link. */
  restore({ progress, step }: { progress: Progress; step?: string }): void {
    this.#progress = progress;
    this.#step = this.lesson.steps.find(({ id }) => id === step) ?? this.#step;
  }

  answer(questionId: string, option: number): void {
    const question = this.#step && questionsOf(this.#step).find(({ id }) => id === questionId);
    if (!question?.options[option]) throw new Error('This step has no such question or answer.');
    const chosen = answersTo(question, this.current);
    if (chosen.includes(option) || (question.kind === 'predict' && chosen.length > 0)) return;
    this.record({ answers: { ...this.current.answers, [question.id]: [...chosen, option] } });
  }

  showHint(scene: Scene): void {
    if (this.#step?.task) this.record(withNextHint(this.#step.task, this.current, scene));
  }

  showSolution(): void {
    // Looking at the solution after passing does not count as having used it.
    if (!this.current.taskPassed && !this.current.passed) this.record({ solutionShown: true });
  }

  /** In an exam task, this gives up: the debrief opens, and there is no pass until a restart. */
  showReasons(): void {
    const { step } = this;
    if (!step || !(offersReasons(step) || canBeGivenUp(step))) return;
    if (step.exam) this.showSolution();
    this.record({ reasonsShown: true });
  }

  /** Opens a repeatable task again, with no help on show. The step stays passed. */
  reopenTask(): void {
    const { taskPassed, restarts = 0 } = this.current;
    if (!this.#step?.task?.repeatable || !(taskPassed || this.#step.exam)) return;
    this.record({ restarts: restarts + 1, taskPassed: undefined, reasonsShown: undefined });
    // Hints that were read before the first pass still count towards it.
    if (taskPassed) this.record({ hintsShown: undefined, lead: undefined });
  }

  /**
   * After the cluster has gone back in time, resets the progress that depends on it to `earlier`. Passes and answers
   * stay.
   */
  returnTo(earlier: Progress): void {
    this.firstMessage = undefined;
    this.unjudged = [];
    const entries = [...new Set([...Object.keys(this.#progress), ...Object.keys(earlier)])].map((id) => {
      const { begun, given } = progressOf(earlier, id);
      return [id, { ...progressOf(this.#progress, id), begun, given }];
    });
    this.#progress = Object.fromEntries(entries) as Progress;
  }

  /**
   * For a cluster from Prepare or a link: marks the tasks before this step, or `through` it, as not the learner's own
   * work.
   */
  takeOver({ through = false, begun = false } = {}): void {
    const { steps } = this.lesson;
    const done = steps.slice(0, steps.indexOf(this.#step!) + Number(through)).filter(({ task }) => task);
    this.returnTo(Object.fromEntries(done.map(({ id }) => [id, { given: true }])));
    if (begun) this.record({ begun });
  }

  /** Checks the step against the cluster, and records a pass in the progress. */
  judge(scene: Scene): StepState | null {
    const { step } = this;
    if (!step) return null;
    this.collectVerdicts();
    const { begun, taskPassed } = this.current;
    const unready = firstFailure(begun || taskPassed ? step.needs : [...step.needs, ...step.startsWith], scene);
    if (!unready && step.startsWith.length > 0) this.record({ begun: true });
    const check = step.task && (taskPassed || !unready) ? this.checkTask(step, scene) : undefined;
    this.recordPass(step);
    this.#check = check;
    return {
      id: step.id,
      notReady: unready?.message,
      check,
      hints: step.task && hintsOnShow(step.task, this.current, scene),
    };
  }

  /** Call it before a command starts or the step is left, either of which would call off a check's trial. */
  judgeLater(scene: Scene): void {
    const { step } = this;
    if (!step?.task || !this.#check?.trying) return;
    this.unjudged.push({ step, verdict: laterVerdict(step.task.checks, scene) });
    this.unjudged.at(-1)?.verdict();
  }

  private collectVerdicts(): void {
    for (let answer; (answer = this.unjudged[0]?.verdict());) {
      const { step } = this.unjudged.shift()!;
      this.recordVerdict(step, answer.value);
      this.recordPass(step);
    }
  }

  private recordVerdict(step: Step, failure: Failure | undefined): void {
    if (failure && !failure.waiting) this.record({ given: undefined }, step);
    const progress = progressOf(this.#progress, step.id);
    if (!failure && !progress.given && !isGivenUp(step, progress)) this.record({ taskPassed: true }, step);
  }

  private recordPass(step: Step): void {
    const progress = progressOf(this.#progress, step.id);
    const quizzed = questionsOf(step).every(
      (question) =>
        question.kind === 'predict' || answersTo(question, progress).some((i) => question.options[i]?.correct),
    );
    if (canBePassed(step) && quizzed && (!step.task || progress.taskPassed)) this.record({ passed: true }, step);
  }

  private checkTask(step: Step, scene: Scene): CheckResult {
    const failure = this.current.taskPassed ? undefined : firstFailure(step.task?.checks ?? [], scene);
    this.recordVerdict(step, failure);
    if (!failure && isGivenUp(step, this.current)) return TOO_LATE;
    if (!failure) return this.current.taskPassed ? { status: 'passed', message: 'Passed.' } : GIVEN;
    if (failure.trying) return { status: 'waiting', message: failure.message, trying: true };
    if (failure.waiting) return { status: 'waiting', message: failure.message };
    this.firstMessage ??= failure.message;
    return { status: failure.message === this.firstMessage ? 'open' : 'wrong', message: failure.message };
  }

  private get current(): StepProgress {
    return progressOf(this.#progress, this.#step?.id ?? '');
  }

  private record(change: StepProgress, step = this.#step): void {
    if (!step) return;
    const before = progressOf(this.#progress, step.id);
    const changed = { ...before, ...change };
    if (!equal(changed, before)) this.#progress = { ...this.#progress, [step.id]: changed };
  }
}
