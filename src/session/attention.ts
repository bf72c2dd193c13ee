import { currentNamespace } from '../kubectl/kubeconfig';
import { resolvePath } from '../sh/files';
import { draftKeys, type Draft } from '../view/draft';
import type { Workstation } from '../workstation/workstation';
import type { Course } from './course';
import type { Moment, Picked } from './moment';

/** What the learner is working on, and so what the diagram shows. Every key is `namespace/name`. */
export class Attention {
  /** The DaemonSet last touched, by a command, an edit or a step. */
  private followed: string | undefined;
  private picked: Picked | undefined;
  /** The name of the file in the editor. */
  private shownFile: string | null = null;

  constructor(
    private readonly course: Course,
    private readonly workstation: () => Workstation,
  ) {}

  /** The DaemonSet on show. It need not exist. */
  get subject(): string | undefined {
    return this.picked?.daemonSet ?? this.course.step?.follow ?? this.inFile ?? this.followed;
  }

  /** The Deployment on show. */
  get beside(): string | undefined {
    return (this.picked?.deployment ?? this.course.step?.beside) || undefined;
  }

  /** The file in the editor, if it is a manifest. */
  get draft(): Required<Draft> | undefined {
    const { fs, cwd } = this.workstation();
    if (this.shownFile === null || !/\.(ya?ml|json)$/i.test(this.shownFile)) return undefined;
    const entry = fs.stat(resolvePath(cwd, this.shownFile));
    return entry?.type === 'file'
      ? { name: this.shownFile, text: entry.text, namespace: currentNamespace(fs) }
      : undefined;
  }

  snapshot(): Pick<Moment, 'followed' | 'picked'> {
    return { followed: this.followed, picked: this.picked };
  }

  restore({ followed, picked }: Pick<Moment, 'followed' | 'picked'>): void {
    this.followed = followed;
    this.picked = picked;
  }

  pick(daemonSet: string): void {
    this.followed = daemonSet;
    this.picked = { ...this.picked, daemonSet };
  }

  pickBeside(deployment: string): void {
    this.picked = { ...this.picked, deployment };
  }

  touch(key: string | undefined): void {
    if (key === undefined) return;
    this.followed = key;
    if (key === this.picked?.daemonSet) return;
    const deployment = this.picked?.deployment;
    this.picked = deployment === undefined ? undefined : { deployment };
  }

  /**
   * Switching files shows the new file's DaemonSet. The first file is opened by the page, so it overrides no earlier
   * choice.
   */
  showFile(name: string | null): void {
    const switched = this.shownFile !== null && this.shownFile !== name;
    this.shownFile = name;
    if (switched) this.touch(this.inFile);
    else this.followed ??= this.inFile;
  }

  /** An edit touches the file's DaemonSet, which therefore stays on show while the file cannot be read. */
  whileEditing<T>(edit: () => T): T {
    const before = this.inFile;
    const result = edit();
    this.touch(this.inFile ?? before);
    return result;
  }

  enterStep(): void {
    this.picked = undefined;
    this.followed = this.course.step?.follow ?? this.followed;
  }

  /** The cluster has been replaced. */
  reset(): void {
    this.picked = undefined;
    this.followed = this.course.step?.follow ?? this.inFile;
  }

  private get inFile(): string | undefined {
    const { draft } = this;
    const keys = draft ? draftKeys(draft) : [];
    return keys.find((key) => key === this.followed) ?? keys[0];
  }
}
