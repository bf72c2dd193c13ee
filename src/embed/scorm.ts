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

/** One visit to a lesson, as the course platform records it. */
export class ScormVisit {
  private readonly startedAt = performance.now();
  private reported = '';
  private finished = false;

  private constructor(private readonly api: ScormApi) {}

  /** Undefined where no platform answers. */
  static begin(): ScormVisit | undefined {
    const api = findApi();
    return api && String(api.LMSInitialize('')) === 'true' ? new ScormVisit(api) : undefined;
  }

  get learner(): string {
    return this.api.LMSGetValue('cmi.core.student_id');
  }

  get suspendData(): string {
    return this.api.LMSGetValue('cmi.suspend_data') || '';
  }

  /** A commit may wait for the network, so there is one only when the step or result has changed. */
  report(result: LabResult, step: string, suspendData: string): void {
    if (this.finished) return;
    const { api } = this;
    api.LMSSetValue('cmi.suspend_data', suspendData);
    const summary = JSON.stringify([result, step]);
    if (summary === this.reported) return;
    this.reported = summary;
    const status = api.LMSGetValue('cmi.core.lesson_status');
    const values = {
      'cmi.core.lesson_location': step.slice(0, 255),
      'cmi.core.exit': 'suspend',
      // Starting over afterwards takes nothing from a completion.
      ...(!['completed', 'passed'].includes(status) && {
        'cmi.core.score.min': '0',
        'cmi.core.score.max': '100',
        'cmi.core.score.raw': String(result.score),
        'cmi.core.lesson_status': result.complete ? 'completed' : 'incomplete',
      }),
    };
    for (const [name, value] of Object.entries(values)) api.LMSSetValue(name, value);
    this.reportObjectives(result);
    api.LMSCommit('');
  }

  finish(): void {
    if (this.finished) return;
    this.finished = true;
    this.api.LMSSetValue('cmi.core.session_time', timespan(performance.now() - this.startedAt));
    this.api.LMSCommit('');
    this.api.LMSFinish('');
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
