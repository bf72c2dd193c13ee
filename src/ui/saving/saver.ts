import type { SaveMessage } from '../../protocol/messages';
import { applyChange, type Saved, type SaveParts } from '../../protocol/save-parts';
import { writeWork } from './database';
import { hasStashedSave, removeStash, type Stashed, writeStash } from './stash';
import { UnsavedRequests } from './unsaved';
import { isChanged, randomId, stampOf, type Version, type Work } from './work';

const RETRY_MS = 5000;

/** What the page knows of the work and the worker does not. */
export type Described = Pick<Work, 'step' | 'passed' | 'progress'> & { line: string };

export type SaverEvent = 'stored' | 'stored beside' | 'refused';

/** Stores one piece of work for as long as it is open in this tab, and afterwards until its last version is safe. */
export class Saver {
  readonly visit = randomId();
  readonly unsaved = new UnsavedRequests();
  version: Version;
  private changes = 0;
  /** The id of the last request that the version's save holds. */
  private upTo = 0;
  private line = '';
  /** Removes the stash that the work was opened from. */
  private removeSource: (() => void) | undefined;
  private failing = false;
  private isStashed = false;
  private isDue = false;
  private isWriting = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    { work, base, saved, remove }: Version & Partial<Stashed>,
    private readonly tell: (event: SaverEvent) => void,
  ) {
    this.version = { work, base, saved };
    this.removeSource = remove;
  }

  get work(): Work {
    return this.version.work;
  }

  /** The worker's last save, stored or not. */
  get saved(): Saved | undefined {
    return this.version.saved;
  }

  /** Makes it count as the learner's work, which is stored. */
  markChanged(at = Date.now()): void {
    this.update({ stamp: stampOf(this.visit, ++this.changes), at });
  }

  /** For another session in the place of this work. `link` is the hash of the one that it begins from. */
  replace(link: string | undefined): void {
    this.update({ link });
    this.markChanged();
  }

  receive({ change, edited, upTo }: SaveMessage, described: Described): void {
    // A restarted worker has served nothing yet.
    this.upTo = Math.max(this.upTo, upTo);
    this.version = { ...this.version, saved: applyChange(change, this.saved as SaveParts) };
    // A check can pass while the learner only waits.
    if (edited || described.passed > this.work.passed) this.markChanged();
    this.describe(described);
    void this.write();
  }

  /** For a page that may be about to close. */
  secure(described: Described): void {
    const { draft, passed, at } = this.work;
    this.describe(described);
    if (this.unsaved.hasAfter(this.upTo) || described.passed > passed) this.markChanged();
    // Text at the prompt does not put the work ahead of what another tab has done since.
    else if (draft.line !== this.work.draft.line) this.markChanged(at || Date.now());
    if (!isChanged(this.version)) return;
    this.stash();
    void this.write();
  }

  /** Gives up on a version that the database has refused. */
  discard(): void {
    clearTimeout(this.retry);
    this.failing = false;
    removeStash(this.visit);
    this.leaveSource();
  }

  private update(change: Partial<Work>): void {
    this.version = { ...this.version, work: { ...this.work, ...change } };
  }

  private describe({ line, ...rest }: Described): void {
    this.line = line;
    this.update({ ...rest, draft: this.unsaved.draft(this.upTo, line) });
  }

  private stash(): void {
    this.isStashed = true;
    if (writeStash(this.visit, this.version)) return this.leaveSource();
    // With no room for the save, the progress and the typing can still be kept, to go with the stored one.
    const work = { ...this.work, draft: this.unsaved.draft(0, this.line) };
    if (!hasStashedSave(this.visit)) writeStash(this.visit, { work, base: this.version.base });
  }

  private leaveSource(): void {
    this.removeSource?.();
    this.removeSource = undefined;
  }

  private async write(): Promise<void> {
    // Work that has only been looked at is not stored.
    this.isDue = this.work.stamp !== '';
    if (this.isWriting) return;
    this.isWriting = true;
    clearTimeout(this.retry);
    while (this.isDue) {
      this.isDue = false;
      const { version, upTo } = this;
      await writeWork(version).then(
        (id) => this.afterWriting(version, upTo, id),
        () => this.afterRefusal(),
      );
    }
    this.isWriting = false;
    if (this.failing) this.retry = setTimeout(() => void this.write(), RETRY_MS);
  }

  private afterWriting({ work }: Version, upTo: number, id: string | undefined): void {
    this.unsaved.forget(upTo);
    this.version = { ...this.version, base: work.stamp };
    this.update({ id: id ?? work.id });
    this.failing = false;
    this.leaveSource();
    if (this.isStashed && !isChanged(this.version)) {
      removeStash(this.visit);
      this.isStashed = false;
    }
    this.tell(this.work.id === work.id ? 'stored' : 'stored beside');
  }

  private afterRefusal(): void {
    // If only time has passed, the stored version still has all that the learner did.
    if (!isChanged(this.version)) return;
    this.failing = true;
    this.stash();
    this.tell('refused');
  }
}
