import type { LabResult } from '../protocol/embed';

interface ScormApi {
  LMSInitialize(empty: ''): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ''): string;
  LMSFinish(empty: ''): string;
}

/** SCORM 1.2 puts its API on one of the windows above the content, or above the one that opened it. */
function findApi(): ScormApi | undefined {
  for (const first of [window, window.top?.opener] as (Window | null | undefined)[])
    for (let frame = first; frame; frame = frame.parent === frame ? null : frame.parent)
      try {
        const { API } = frame as { API?: ScormApi };
        if (API) return API;
      } catch {
        // A window of another origin cannot be read.
      }
  return undefined;
}

function timespan(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.min(9999, Math.floor(seconds / 3600)), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** Platforms answer with a string or a boolean, and some throw. */
function succeeds(call: () => unknown): boolean {
  try {
    return String(call()) === 'true';
  } catch {
    return false;
  }
}

/** One visit to a lesson, as the course platform records it. */
export class ScormVisit {
  readonly learner: string;
  /** As the platform had it at the launch. */
  readonly suspendData: string;
  /** Starting over afterwards takes nothing from a completion. */
  private readonly wasComplete: boolean;
  private bestScore: number;
  private committed = '';
  private finished = false;
  /** Repeats the last report, if the platform refused it. */
  private repeat: (() => void) | undefined;

  private constructor(
    private readonly api: ScormApi,
    readonly startedAt: number,
  ) {
    this.learner = api.LMSGetValue('cmi.core.student_id');
    this.suspendData = api.LMSGetValue('cmi.suspend_data') || '';
    this.bestScore = Number(api.LMSGetValue('cmi.core.score.raw')) || 0;
    const status = api.LMSGetValue('cmi.core.lesson_status') || 'not attempted';
    this.wasComplete = ['completed', 'passed'].includes(status);
    // Some platforms take a visit that ends at `not attempted` for a completed one.
    if (status === 'not attempted' && this.set({ 'cmi.core.lesson_status': 'incomplete' })) this.commit();
  }

  /** Undefined where no platform answers. */
  static begin(): ScormVisit | undefined {
    const api = findApi();
    return api && succeeds(() => api.LMSInitialize('')) ? new ScormVisit(api, Date.now()) : undefined;
  }

  /** Goes on with a visit that another of the package's pages began. */
  static continue(startedAt: number): ScormVisit | undefined {
    const api = findApi();
    return api && new ScormVisit(api, startedAt);
  }

  /**
   * Gives whether the platform took it. A commit may wait for the network, so there is one only when the step or the
   * result has changed.
   */
  report(result: LabResult, step: string, suspendData: string): boolean {
    if (this.finished) return true;
    const summary = JSON.stringify([result, step]);
    const taken = [
      this.set({ 'cmi.suspend_data': suspendData }),
      ...(summary === this.committed ? [] : [this.setResult(result, step), this.commit()]),
    ].every(Boolean);
    this.committed = taken ? summary : '';
    this.repeat = taken ? undefined : () => void this.report(result, step, suspendData);
    return taken;
  }

  finish(): void {
    if (this.finished) return;
    this.repeat?.();
    this.finished = true;
    // Without this, a platform may begin a new attempt at the next launch.
    this.set({
      'cmi.core.exit': 'suspend',
      'cmi.core.session_time': timespan(Math.max(0, Date.now() - this.startedAt)),
    });
    this.commit();
    succeeds(() => this.api.LMSFinish(''));
  }

  private set(values: Record<string, string>): boolean {
    const answers = Object.entries(values).map(([name, value]) => succeeds(() => this.api.LMSSetValue(name, value)));
    return answers.every(Boolean);
  }

  private commit(): boolean {
    return succeeds(() => this.api.LMSCommit(''));
  }

  private setResult(result: LabResult, step: string): boolean {
    this.bestScore = Math.max(this.bestScore, result.score);
    // A platform need not support the score's range or objectives, so it may refuse them.
    if (!this.wasComplete) this.set({ 'cmi.core.score.min': '0', 'cmi.core.score.max': '100' });
    succeeds(() => this.reportObjectives(result));
    return this.set({
      'cmi.core.lesson_location': step.slice(0, 255),
      'cmi.core.exit': 'suspend',
      ...(!this.wasComplete && {
        'cmi.core.score.raw': String(this.bestScore),
        'cmi.core.lesson_status': result.complete ? 'completed' : 'incomplete',
      }),
    });
  }

  /** A step is `passed`, or only `completed` if its solution was opened first. */
  private reportObjectives({ passed, solutionsShown }: LabResult): void {
    const { api } = this;
    const count = Number(api.LMSGetValue('cmi.objectives._count')) || 0;
    const known = Array.from({ length: count }, (_, index) => api.LMSGetValue(`cmi.objectives.${index}.id`));
    for (const [offset, id] of passed.filter((each) => !known.includes(each)).entries()) {
      api.LMSSetValue(`cmi.objectives.${count + offset}.id`, id);
      api.LMSSetValue(`cmi.objectives.${count + offset}.status`, solutionsShown.includes(id) ? 'completed' : 'passed');
    }
  }
}
