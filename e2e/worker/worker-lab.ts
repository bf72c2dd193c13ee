import { onTestFinished } from 'vitest';
import { loadLessons } from '../../src/cli/lessons';
import type { Lesson } from '../../src/protocol/lesson';
import type { WorkerMessage } from '../../src/protocol/messages';
import type { Lab, Method } from '../../src/protocol/methods';
import type { LabState, TranscriptEntry } from '../../src/protocol/state';
import { mergeFiles, mergeTranscript } from '../../src/protocol/updates';
import { Dispatcher } from '../../src/worker/dispatcher';
import type { PodRow } from '../support/expected';

export const lessonNamed = (id: string): Lesson => loadLessons(`content/${id}`)[0]!.lesson;

/** The worker as the page meets it: requests go in, and updates come out. Time is paused, and passes only by Skip wait. */
export class WorkerLab {
  readonly state = { files: [] } as LabState;
  readonly call = new Proxy({} as Lab, {
    get:
      (_, method: Method) =>
      (...args: unknown[]) =>
        this.request(method, args),
  });
  private entries: TranscriptEntry[] = [];
  private readonly callers = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  private readonly dispatcher = new Dispatcher(
    (message) => this.receive(structuredClone(message)),
    (error) => this.fail(error),
  );
  private readonly faults: unknown[] = [];

  static async open(lesson: Lesson, step?: string): Promise<WorkerLab> {
    const lab = new WorkerLab();
    onTestFinished(() => {
      if (lab.faults.length > 0) throw lab.faults[0];
    });
    await lab.call.open({ lesson, step });
    await lab.call.setPace('paused');
    return lab;
  }

  /** Everything that the terminal shows, the lab's notes included. */
  get log(): string {
    return this.entries.flatMap(({ chunks }) => chunks.map(({ text }) => text)).join('');
  }

  /** The Pods in the diagram. */
  get pods(): PodRow[] {
    return this.state.diagram.nodes.flatMap(({ name, pods }) =>
      pods.map(({ status, ready, images }) => ({ node: name, status: `${status} ${ready}`, image: images[0]! })),
    );
  }

  /** Runs a command to its end, and gives what it printed. */
  async run(command: string): Promise<string> {
    const result = this.call.run(command);
    // Requests are served in order, so the command has started by the time that this one is answered.
    await this.call.setPace('paused');
    await this.skipUntil(() => !this.state.shell.running);
    const { stdout, stderr } = await result;
    return stdout + stderr;
  }

  /** Presses Skip wait a few times at most, and leaves it to the caller to check what came of it. */
  async skipUntil(done: () => boolean): Promise<void> {
    for (let presses = 0; presses < 20 && !done(); presses++) await this.call.skipWait();
  }

  private request(method: Method, args: unknown[]): Promise<unknown> {
    const id = this.callers.size + 1;
    return new Promise((resolve, reject) => {
      this.callers.set(id, { resolve, reject });
      this.dispatcher.receive({ id, method, args });
    });
  }

  private receive(message: WorkerMessage): void {
    if (message.type === 'result') this.callers.get(message.id)!.resolve(message.value);
    if (message.type === 'error') this.callers.get(message.id)!.reject(new Error(message.message));
    if (message.type !== 'update') return;
    Object.assign(this.state, message.state, { files: mergeFiles(this.state.files, message.files) });
    this.entries = mergeTranscript(this.entries, message.transcript);
  }

  private fail(error: unknown): void {
    this.faults.push(error);
    for (const { reject } of this.callers.values()) reject(error);
  }
}
