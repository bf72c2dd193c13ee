import { equal } from '../base/json';
import { firstFailure, type Scene } from '../lesson/checks';
import type { Lesson, Step } from '../protocol/lesson';
import type { CheckResult, Progress, StepProgress, StepState } from '../protocol/progress';
import { answersTo, hasOpenPrediction, isScored, progressOf, questionsOf } from '../protocol/steps';

/** Where the learner is in a lesson, and what they have passed. */
export class Course {
  step: Step | undefined;
  /** What the check said on arrival. Until it says something else, the learner has done nothing wrong. */
  private opening: string | undefined;

  constructor(
    readonly lesson: Lesson,
    public progress: Progress = {},
  ) {
    this.step = lesson.steps[0];
  }

  get concealed(): boolean {
    const { step, current } = this;
    if (!step) return false;
    return hasOpenPrediction(step, current) || (step.conceal === true && !current.taskPassed && !current.reasonsShown);
  }

  goTo(id: string): void {
    const step = this.lesson.steps.find((each) => each.id === id);
    if (!step) throw new Error(`This lesson has no step "${id}".`);
    if (step !== this.step) this.opening = undefined;
    this.step = step;
  }

  answer(questionId: string, option: number): void {
    const question = this.step && questionsOf(this.step).find(({ id }) => id === questionId);
    if (!question?.options[option]) throw new Error('This step has no such question or answer.');
    const chosen = answersTo(question, this.current);
    if (chosen.includes(option) || (question.kind === 'predict' && chosen.length > 0)) return;
    this.record({ answers: { ...this.current.answers, [question.id]: [...chosen, option] } });
  }

  showHint(): void {
    this.record({ hintsShown: Math.min((this.current.hintsShown ?? 0) + 1, this.step?.task?.hints.length ?? 0) });
  }

  showSolution(): void {
    // Looking at the solution afterwards takes nothing from a pass.
    if (!this.current.taskPassed) this.record({ solutionShown: true });
  }

  showReasons(): void {
    this.record({ reasonsShown: true });
  }

  /** The cluster was replaced, so only the steps that had begun in `earlier` still have. */
  resetBegun(earlier: Progress = {}): void {
    this.opening = undefined;
    const entries = Object.entries(this.progress).map(([id, step]) => [
      id,
      { ...step, begun: progressOf(earlier, id).begun },
    ]);
    this.progress = Object.fromEntries(entries) as Progress;
  }

  /** Checks the step against the cluster, and keeps any pass. */
  judge(scene: Scene): StepState | null {
    const { step } = this;
    if (!step) return null;
    const { begun, taskPassed } = this.current;
    const unready = firstFailure(begun || taskPassed ? step.needs : [...step.needs, ...step.startsWith], scene);
    if (!unready && step.startsWith.length > 0) this.record({ begun: true });
    const check = step.task && (taskPassed || !unready) ? this.checkTask(step, scene) : undefined;

    const quizzed = questionsOf(step).every(
      (question) =>
        question.kind === 'predict' || answersTo(question, this.current).some((i) => question.options[i]?.correct),
    );
    if (isScored(step) && quizzed && (!step.task || this.current.taskPassed)) this.record({ passed: true });
    return { id: step.id, notReady: unready?.message, check };
  }

  private checkTask({ task }: Step, scene: Scene): CheckResult {
    const failure = this.current.taskPassed ? undefined : firstFailure(task?.checks ?? [], scene);
    if (!failure) {
      this.record({ taskPassed: true });
      return { status: 'passed', message: 'Passed.' };
    }
    if (failure.waiting) return { status: 'waiting', message: failure.message };
    this.opening ??= failure.message;
    return { status: failure.message === this.opening ? 'open' : 'wrong', message: failure.message };
  }

  private get current(): StepProgress {
    return progressOf(this.progress, this.step?.id ?? '');
  }

  private record(change: StepProgress): void {
    const changed = { ...this.current, ...change };
    if (this.step && !equal(changed, this.current)) this.progress = { ...this.progress, [this.step.id]: changed };
  }
}
