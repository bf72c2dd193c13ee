import type { WorkerMessage } from '../protocol/messages';
import { changeOf, type SaveParts } from '../protocol/save-parts';
import { PartCache } from '../session/part-cache';
import type { Save } from '../session/save';
import { encodeParts } from '../session/save-parts';
import { giveWay } from './give-way';

type Taken = { save: Save; edited: boolean; upTo: number };

/** Packs one session's saves beside its other work, and posts each as a change from the one before. */
export class Autosave {
  readonly cache = new PartCache(Math.random().toString(36).slice(2), giveWay);
  /** How long the last save took, in wall milliseconds. */
  cost = 0;
  /** Settles when every save that was taken has been posted. */
  posted: Promise<void> = Promise.resolve();
  private waiting: Taken | undefined;
  private previous: SaveParts | undefined;

  constructor(
    private readonly post: (message: WorkerMessage) => void,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** It replaces a save that is still waiting to be packed. */
  take(taken: Taken): void {
    const { waiting } = this;
    this.waiting = { ...taken, edited: taken.edited || waiting?.edited === true };
    if (!waiting) this.posted = this.posted.then(() => this.send()).catch(this.fail);
  }

  private async send(): Promise<void> {
    const { save, edited, upTo } = this.waiting!;
    this.waiting = undefined;
    const start = performance.now();
    const parts = await encodeParts(save, this.cache);
    this.post({ type: 'save', change: changeOf(parts, this.previous), edited, upTo });
    this.previous = parts;
    this.cost = performance.now() - start;
  }
}
