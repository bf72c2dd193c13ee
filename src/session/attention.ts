import { currentNamespace } from '../kubectl/kubeconfig';
import { resolvePath } from '../sh/files';
import { draftKeys, type Draft } from '../view/draft';
import type { Picked } from './moment';
import type { Session } from './session';

/** What the learner is working on, and so what the diagram shows. Every key is `namespace/name`. */
export class Attention {
  /** The DaemonSet last touched, by a command, an edit or a step. */
  followed: string | undefined;
  picked: Picked | undefined;

  constructor(private readonly session: Session) {}

  /** The DaemonSet on show. It need not exist. */
  get subject(): string | undefined {
    return this.picked?.daemonSet ?? this.session.course.step?.follow ?? this.inFile ?? this.followed;
  }

  /** The Deployment on show. */
  get beside(): string | undefined {
    return (this.picked?.deployment ?? this.session.course.step?.beside) || undefined;
  }

  /** The file in the editor, if it is a manifest. */
  get draft(): Required<Draft> | undefined {
    const { desk, workstation } = this.session;
    const { fs, cwd } = workstation;
    if (desk.shown === null || !/\.(ya?ml|json)$/i.test(desk.shown)) return undefined;
    const entry = fs.stat(resolvePath(cwd, desk.shown));
    return entry?.type === 'file' ? { name: desk.shown, text: entry.text, namespace: currentNamespace(fs) } : undefined;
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

  /** The first file that the page opens is not the learner's doing, so it leaves a restored choice alone. */
  showFile(name: string | null): void {
    const { desk } = this.session;
    const switched = desk.shown !== null && desk.shown !== name;
    desk.shown = name;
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
    this.followed = this.session.course.step?.follow ?? this.followed;
  }

  /** The cluster has been replaced. */
  reset(): void {
    this.picked = undefined;
    this.followed = this.session.course.step?.follow ?? this.inFile;
  }

  private get inFile(): string | undefined {
    const { draft } = this;
    const keys = draft ? draftKeys(draft) : [];
    return keys.find((key) => key === this.followed) ?? keys[0];
  }
}
