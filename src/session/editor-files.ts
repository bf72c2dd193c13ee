import { LIMITS } from '../base/limits';
import type { FileState } from '../protocol/state';
import { resolvePath } from '../sh/files';
import type { Process } from '../sh/types';
import type { Workstation } from '../workstation/workstation';

const VIM = /^(\S*\/)?(vi|vim|nvim)( |$)/;

interface Edit {
  path: string;
  /** The text as it was opened, or as `:w` last wrote it. */
  kept: string;
  wasWritten: boolean;
  inVim: boolean;
  finish(): void;
}

/** The workstation's files as the editor lists and writes them. */
export class EditorFiles {
  private waiting: Edit | undefined;
  private seen = new Map<string, FileState>();
  private revision = 0;

  constructor(private readonly workstation: () => Workstation) {}

  /** The file that a command is waiting for the learner to close. */
  get editing(): string | null {
    return this.waiting ? this.nameOf(this.waiting.path) : null;
  }

  get inVim(): boolean {
    return this.waiting?.inVim ?? false;
  }

  /** What Cancel puts back. */
  get keptText(): string {
    return this.waiting?.kept ?? '';
  }

  get hasChanges(): boolean {
    return this.waiting !== undefined && this.textAt(this.waiting.path) !== this.waiting.kept;
  }

  /** Holds a command such as `kubectl edit` until the learner closes the file. Tells whether they saved it. */
  async edit(proc: Process, path: string, program = ''): Promise<boolean> {
    const edit: Edit = { path, kept: this.textAt(path), wasWritten: false, inVim: VIM.test(program), finish() {} };
    await proc.waitFor((finish) => {
      this.waiting = Object.assign(edit, { finish });
      return () => this.finishEditing();
    });
    return edit.wasWritten || this.textAt(path) !== edit.kept;
  }

  /** Each key is written at once, so saving only moves the point that Cancel goes back to. */
  keepEdits(): void {
    if (this.waiting) Object.assign(this.waiting, { kept: this.textAt(this.waiting.path), wasWritten: true });
  }

  finishEditing(): void {
    const { waiting } = this;
    this.waiting = undefined;
    waiting?.finish();
  }

  files(): FileState[] {
    const { fs, cwd } = this.workstation();
    const listed = fs.stat(cwd)?.type === 'directory' ? fs.list(cwd).filter((name) => !name.startsWith('.')) : [];
    const seen = new Map<string, FileState>();
    for (const name of new Set([...listed, ...(this.editing === null ? [] : [this.editing])])) {
      const path = resolvePath(cwd, name);
      const entry = fs.stat(path);
      if (entry && entry.type !== 'file') continue;
      const text = entry?.text ?? '';
      const known = this.seen.get(path);
      seen.set(path, known?.text === text && known.name === name ? known : { name, text, revision: ++this.revision });
    }
    this.seen = seen;
    return [...seen.values()];
  }

  /** Writes what the learner typed, and gives the file's path. */
  write(name: string, text: string): string {
    if (text.length > LIMITS.fileBytes) throw new Error(`${name} was not saved: a file may hold 1 MiB at most.`);
    const { fs, cwd } = this.workstation();
    const path = resolvePath(cwd, name);
    try {
      fs.write(path, text);
    } catch (error) {
      throw new Error(`${name} was not saved: ${(error as Error).message}`, { cause: error });
    }
    const known = this.seen.get(path);
    if (known) this.seen.set(path, { ...known, text });
    return path;
  }

  /** Gives the file a new revision, after a write that did not come from the page's editor. */
  resend(name: string): void {
    this.seen.delete(resolvePath(this.workstation().cwd, name));
  }

  private textAt(path: string): string {
    const entry = this.workstation().fs.stat(path);
    return entry?.type === 'file' ? entry.text : '';
  }

  private nameOf(path: string): string {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return resolvePath(this.workstation().cwd, name) === path ? name : path;
  }
}
