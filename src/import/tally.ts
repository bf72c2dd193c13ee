// What an import has to report, gathered as it goes.

/** Names by topic, in order of first mention. */
export class Topics {
  private readonly topics = new Map<string, Set<string>>();

  add(topic: string, name: string): void {
    this.topics.set(topic, (this.topics.get(topic) ?? new Set<string>()).add(name));
  }

  entries(): [topic: string, names: string[]][] {
    return [...this.topics].map(([topic, names]) => [topic, [...names]]);
  }
}

export class Tally {
  /** By kind. */
  readonly supplied = new Topics();
  readonly unneeded = new Topics();
  /** By the cause. */
  readonly unreadable = new Topics();
  readonly unknownFields = new Set<string>();
  logs = 0;
}
