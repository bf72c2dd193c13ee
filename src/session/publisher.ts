import { equal } from '../base/json';
import { memo } from '../base/memo';
import { Cluster } from '../cluster/cluster';
import type { DrawerData, DrawerPane } from '../protocol/drawer';
import type { ClockState, FileState, LabState, TranscriptEntry, Update } from '../protocol/state';
import { isImported } from '../cluster/imported';
import { diagramView } from '../view/diagram';
import { drawerData } from '../view/drawer';
import { analyseFile } from '../view/file-analysis';
import type { Presenter } from './presenter';
import { Previewer } from './previewer';
import type { Session } from './session';

type Views = Pick<LabState, 'diagram' | 'analysis'>;

/** Turns a session into updates for the page, each with only what has changed. */
export class Publisher {
  private pane: DrawerPane | null = null;
  private presenter: Presenter | undefined;
  private sent: Update['state'] = {};
  private sentFiles: FileState[] | undefined;
  private sentEntries: readonly TranscriptEntry[] | undefined;
  // The views are the costliest part of an update, and most updates change none of them.
  private readonly views = memo<Views>();
  private readonly past = memo<Cluster | undefined>();
  private readonly pastDiagram = memo<LabState['diagram'] | undefined>();
  private readonly drawer = memo<DrawerData>();
  private readonly previewer: Previewer;

  /** `rest` waits a moment of real time. */
  constructor(
    private readonly session: Session,
    rest?: () => Promise<void>,
  ) {
    this.previewer = new Previewer(session, rest);
  }

  /** Data is worked out only for the drawer's open pane. */
  showPane(pane: DrawerPane | null): void {
    this.pane = pane;
  }

  showPresenter(presenter: Presenter | undefined): void {
    this.presenter = this.session.presenter = presenter;
  }

  update(clock: ClockState): Update {
    const { session } = this;
    const step = session.judge();
    const stage = this.presenter?.state();
    const { diagram, analysis } = this.viewsOf();
    const current: Omit<LabState, 'files'> = {
      clock,
      shell: session.terminal.state(),
      editing: session.editor.editing,
      inVim: session.editor.inVim,
      diagram: this.diagramAt(clock.scrubbedTo, diagram.daemonSet?.key) ?? diagram,
      analysis,
      imported: isImported(session.cluster.world),
      step,
      progress: session.course.progress,
      history: session.undoStack.state(),
      beat: this.presenter?.position ?? null,
      stage,
      monitoring: session.prometheus.state(),
      ...this.drawerOf(diagram.daemonSet?.key),
    };
    const changed = Object.entries(current).filter(
      ([part, value]) => !equal(value, this.sent[part as keyof Update['state']]),
    );
    this.sent = current;
    return {
      state: Object.fromEntries(changed),
      files: this.filesChange(session.editor.files()),
      transcript: this.transcriptChange(session.transcript.entries),
    };
  }

  private get conceal(): boolean {
    return this.session.concealed;
  }

  /**
   * While the learner looks for a fault, the nodes' taints and labels are hidden too, since they are often its cause.
   */
  private get concealNodes(): boolean {
    return this.conceal && this.session.course.diagnosing;
  }

  private viewsOf(): Views {
    const { cluster, version, attention } = this.session;
    const { subject: follow, beside, draft } = attention;
    const { conceal, concealNodes } = this;
    const previewed = this.previewer.of(draft && this.session.withholdsPreviewOf(draft.text) ? undefined : draft);
    const file = [draft?.name, draft?.text, draft?.namespace];
    return this.views([cluster, version, follow, beside, conceal, concealNodes, previewed, ...file], () => {
      return {
        diagram: {
          ...diagramView(cluster, { follow, beside, previewed, conceal, concealNodes }),
          nodesConcealed: concealNodes,
        },
        analysis: draft ? analyseFile(cluster, { ...draft, conceal }) : null,
      };
    });
  }

  private diagramAt(time: number | undefined, follow: string | undefined): LabState['diagram'] | undefined {
    const world = time === undefined ? undefined : this.session.history.at(time)?.world;
    const cluster = this.past([world], () => world && Cluster.inspect(world));
    const { conceal, concealNodes } = this;
    const { beside } = this.session.attention;
    return this.pastDiagram(
      [cluster, follow, beside, conceal, concealNodes],
      () => cluster && diagramView(cluster, { follow, beside, conceal, concealNodes }),
    );
  }

  private drawerOf(follow: string | undefined): DrawerData {
    const { cluster, version, history, transcript } = this.session;
    const { pane, conceal } = this;
    const start = history.start ?? cluster.world.now;
    return this.drawer([cluster, version, pane, follow, conceal, start, transcript.entries.at(-1)?.id], () =>
      drawerData(pane, { cluster, follow, start, conceal }),
    );
  }

  /** A file that has not changed is the same object as before. */
  private filesChange(files: FileState[]): Update['files'] {
    if (equal(files, this.sentFiles)) return undefined;
    const sent = new Set(this.sentFiles);
    this.sentFiles = files;
    return files.map((file) => (sent.has(file) ? file.name : file));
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
