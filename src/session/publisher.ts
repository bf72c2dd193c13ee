import { equal } from '../base/json';
import { currentNamespace } from '../kubectl/kubeconfig';
import type { ClockState, LabState, TranscriptEntry, Update } from '../protocol/state';
import { diagramView } from '../view/diagram';
import { analyseFile } from '../view/file-analysis';
import type { Session } from './session';

type Views = Pick<LabState, 'diagram' | 'analysis'>;

/** Turns a session into updates for the page, each with only what has changed. */
export class Publisher {
  private sent: Partial<LabState> = {};
  private sentEntries: readonly TranscriptEntry[] | undefined;
  private views: { inputs: unknown[]; value: Views } | undefined;
  private watched: { cluster: Session['cluster']; writes: number } | undefined;

  update(session: Session, clock: ClockState): Update {
    const step = session.judge();
    const files = session.desk.files();
    const current: LabState = {
      clock,
      shell: session.terminal.state(),
      files,
      editing: session.desk.editing,
      ...this.viewsOf(
        session,
        files.find(({ name }) => name === session.desk.shown),
      ),
      step,
      progress: session.course.progress,
      history: session.undoStack.state(),
    };
    const changed = Object.entries(current).filter(([part, value]) => !equal(value, this.sent[part as keyof LabState]));
    this.sent = current;
    return { state: Object.fromEntries(changed), transcript: this.transcriptChange(session.transcript.entries) };
  }

  /** The diagram and the analysis cost the most, and most wake-ups change neither. */
  private viewsOf(session: Session, file: { name: string; text: string } | undefined): Views {
    const { cluster, followed: follow } = session;
    if (this.watched?.cluster !== cluster) {
      const watched = (this.watched = { cluster, writes: 0 });
      cluster.api.watch(() => (watched.writes += 1));
    }
    const conceal = session.course.concealed;
    const namespace = currentNamespace(session.workstation.fs);
    const inputs = [
      cluster,
      this.watched.writes,
      cluster.journal.written,
      follow,
      conceal,
      namespace,
      file?.name,
      file?.text,
    ];
    if (this.views?.inputs.every((input, index) => input === inputs[index])) return this.views.value;

    const manifest = file && /\.(ya?ml|json)$/i.test(file.name) ? { ...file, namespace } : undefined;
    const value = {
      diagram: diagramView(cluster, { follow, draft: manifest, conceal }),
      analysis: manifest ? analyseFile(cluster, { ...manifest, conceal }) : null,
    };
    this.views = { inputs, value };
    return value;
  }

  private transcriptChange(entries: readonly TranscriptEntry[]): Update['transcript'] {
    if (entries === this.sentEntries) return undefined;
    const sent = new Set(this.sentEntries);
    this.sentEntries = entries;
    return {
      first: entries[0]?.id ?? 0,
      last: entries.at(-1)?.id ?? -1,
      changed: entries.filter((entry) => !sent.has(entry)),
    };
  }
}
