import { editorSchema } from '../cluster/api/json-schema';
import { changeBySnippet } from '../lesson/snippets';
import { firingCount, METRIC_NAMES } from '../monitoring/prometheus';
import type { ArgumentsOf, Method, ResultOf } from '../protocol/methods';
import { downloaded } from '../session/downloaded';
import { Presenter } from '../session/presenter';
import { SCRAPE_INTERVAL } from '../monitoring/samples';
import type { Publisher } from '../session/publisher';
import { remediesFor } from '../session/remedies';
import { encodeSave } from '../session/save';
import type { Session } from '../session/session';
import { endOfWait } from '../session/skip-wait';
import { Importer } from './importer';
import type { Pacer } from './pacer';

/** An answer that comes as time passes, so the worker must not wait for it before it goes on. */
export class Later<T> {
  constructor(readonly promise: Promise<T>) {
    // The dispatcher listens only after the next update, and a refusal may come before that.
    promise.catch(() => {});
  }
}

type Answer<T> = T | Promise<T> | Later<T>;

/** The dispatcher serves `open` itself, since there is no session before it. */
export type Methods = {
  [M in Exclude<Method, 'open'>]: (...args: ArgumentsOf<M>) => Answer<ResultOf<M>>;
};

const FASTEST = 60;

function enter(session: Session, text: string | null, continued: string[]): string[] {
  const { terminal, workstation } = session;
  const command = [...continued, ...(text === null ? [] : [text])].join('\n');
  if (continued.length === 0 && (terminal.commandLine?.wantsInput || text === null))
    for (const line of text?.split('\n') ?? [null]) terminal.input(line);
  else if (text !== null && !workstation.isComplete(command)) return command.split('\n');
  else if (command.trim()) void session.run(command);
  return [];
}

async function skipWait(session: Session, pacer: Pacer): Promise<void> {
  const arrived = await pacer.skip(endOfWait(session));
  // A check on an alert can pass only at the next scrape, even if the cluster is at rest.
  if (arrived && session.judge() && session.course.waiting) await pacer.skip(undefined, SCRAPE_INTERVAL);
  if (session.course.trying) await session.trials.settled(() => undefined);
}

/** The cluster may change on the way, as a crash loop does, so the forecast is made again a few times. */
async function skipToAlert(session: Session, pacer: Pacer): Promise<boolean> {
  const { cluster, prometheus } = session;
  const before = firingCount(prometheus.state());
  const fired = (): boolean => firingCount(prometheus.state()) > before;
  if (session.underWay && !(await pacer.skip(endOfWait(session)))) return false;
  for (let tries = 0; tries < 5 && !fired(); tries++) {
    const at = prometheus.nextFiring();
    if (at === undefined || !(await pacer.skip(undefined, at - cluster.world.now))) return false;
  }
  return fired();
}

export function methodsOf(session: Session, pacer: Pacer, publisher: Publisher): Methods {
  const { terminal, editor, course } = session;
  const importer = new Importer();
  let presenter: Presenter | undefined;
  return {
    run: (command) => new Later(session.run(command)),
    enter: (text, continued) => enter(session, text, continued),
    interrupt() {
      pacer.endJump();
      terminal.interrupt();
    },
    complete: (text) => session.workstation.complete(text),
    clearTranscript: () => session.transcript.clear(),

    writeFile: (name, text) => session.writeFile(name, text),
    keepEdits: () => editor.keepEdits(),
    finishEditing() {
      editor.keepEdits();
      editor.finishEditing();
    },
    closeIfUnchanged() {
      if (editor.hasChanges) return false;
      editor.finishEditing();
      return true;
    },
    cancelEditing() {
      const { editing, keptText } = editor;
      if (editing === null) return;
      session.writeFile(editing, keptText);
      editor.resend(editing);
      editor.finishEditing();
    },
    showFile: (name) => session.attention.showFile(name),
    editorSchema: () => new Later(editorSchema()),
    changeBySnippet: (snippet) =>
      changeBySnippet({ ...session.scene(), directory: session.workstation.cwd }, snippet, course.step?.follow),
    follow: (key) => session.attention.pick(key),
    remedies: (source, key, nodes) => new Later(remediesFor(session, source, key, nodes)),
    showBeside: (key) => session.attention.pickBeside(key),
    showPane: (pane) => publisher.showPane(pane),

    goToStep: (id) => session.goToStep(id),
    prepare: () => session.prepare(),
    loadPreset: (preset) => session.loadPreset(preset),
    readDump: (text) => new Later(importer.read(text)),
    dumpProgress: () => importer.progress,
    forgetDump: () => void importer.take(),
    loadDump() {
      const imported = importer.take();
      if (!imported) throw new Error('No cluster has been read.');
      return session.loadImported(imported);
    },
    answer: (question, option) => course.answer(question, option),
    showHint: () => course.showHint(session.scene()),
    showSolution: () => course.showSolution(),
    showReasons: () => course.showReasons(),

    undo: () => session.undo(),
    redo: () => session.redo(),
    setPace(pace) {
      pacer.pace = typeof pace === 'number' ? Math.min(Math.max(pace, 1), FASTEST) : pace;
    },
    skipWait: () => new Later(skipWait(session, pacer)),
    stepToNextEvent() {
      const { journal } = session.cluster;
      const before = journal.written;
      pacer.pace = 'paused';
      const happened = (): boolean => journal.written > before;
      return new Later(pacer.skip(happened).then(happened));
    },
    scrub(at) {
      pacer.endJump();
      pacer.scrubbedTo = at === null || at >= session.cluster.world.now ? undefined : at;
    },
    resumeFrom: (at) => session.resumeFrom(at),
    setAway: (away) => void (pacer.away = away),

    present(on, route) {
      presenter = on ? new Presenter(session, route) : undefined;
      publisher.showPresenter(presenter);
    },
    nextBeat: () => presenter?.next(),
    previousBeat: () => presenter?.previous(),
    rejoinRoute: () => presenter?.rejoin(),
    restartStep: () => presenter?.restartStep(),

    share: async (options) => (await downloaded(import('../session/sharing'))).share(session, pacer, options),
    shareAsFile: async () => (await downloaded(import('../session/sharing'))).shareAsFile(session, pacer),
    save: () => encodeSave(session.toSave()),
    bundle: async () => (await downloaded(import('../session/bundle/bundle'))).bundleOf(session, pacer),

    query: (expression, range) => session.prometheus.query(expression, range),
    metricNames: () => METRIC_NAMES,
    skipToAlert: () => new Later(skipToAlert(session, pacer)),
  };
}
