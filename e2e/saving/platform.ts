/** A SCORM 1.2 course platform. A launch works on a copy of the record, which only a commit stores. */
export class Platform {
  record: Record<string, string> = { 'cmi.core.student_id': 'learner-1', 'cmi.core.lesson_status': 'not attempted' };
  /** `lose` answers that it has committed, and has not. */
  fault: 'set' | 'commit' | 'lose' | undefined;

  finishes = 0;

  get score(): number {
    return Number(this.record['cmi.core.score.raw'] ?? 0);
  }

  get status(): string {
    return this.record['cmi.core.lesson_status']!;
  }

  launch() {
    const values = { ...this.record };
    let state = 'new';
    const commit = () => {
      if (!this.fault || this.fault === 'set') this.record = { ...values };
      return String(this.fault !== 'commit');
    };
    return {
      LMSInitialize: () => String(state === 'new' && Boolean((state = 'running'))),
      LMSGetValue: (name) =>
        name === 'cmi.objectives._count'
          ? String(Object.keys(values).filter((key) => /^cmi\.objectives\.\d+\.id$/.test(key)).length)
          : (values[name] ?? ''),
      LMSSetValue: (name, value) => String(this.fault !== 'set' && Boolean(Object.assign(values, { [name]: value }))),
      LMSCommit: commit,
      LMSFinish: () => ((state = 'finished'), this.finishes++, commit()),
    };
  }
}
