// Starts the worker, moves it from one piece of work to another, and starts another if it stops.

import { shortHash } from '../base/hash';
import type { OpenOptions } from '../protocol/messages';
import type { Progress } from '../protocol/progress';
import { progressOf } from '../protocol/steps';
import { type WorkerEvent, WorkerFailure } from './client';
import { showPane, useDrawer } from './drawer/state';
import { forgetTyped } from './editor/files';
import { firstStepOf } from './navigation';
import { attempt, messageOf, notify } from './notices';
import { PANE_SET } from './panes';
import type { Entry } from './saving/saved-work';
import { beginWork, continueWork, currentSaver, secureWork, storeSave } from './saving/saves';
import type { Draft } from './saving/work';
import { applyUpdate, client, lab, useLab } from './store';
import { handBack, setLine } from './terminal/typed';
import { IS_FRAMED, OPTIONS } from './url';

export type Opening = Omit<OpenOptions, 'lesson' | 'unguided' | 'authorsLink'>;

/** A worker that keeps dying is not started again. */
const RESTARTS = { most: 3, withinMs: 60_000 };
let restarts: number[] = [];

export const stepOnShow = (): string | undefined => useLab.getState().stepId ?? undefined;

const authorsLink = IS_FRAMED ? OPTIONS.state : undefined;

export function fail(reason: string): void {
  useLab.setState({ status: 'failed', failure: reason });
}

export function open(opening: Opening): Promise<void> {
  return lab.open({ lesson: useLab.getState().wholeLesson!, unguided: PANE_SET !== 'all', authorsLink, ...opening });
}

/** Tells a new session what the page has on show. */
export function begin(): void {
  forgetTyped();
  client.release();
  showPane(useDrawer.getState().pane);
  if (document.hidden) attempt(lab.setAway(true));
  useLab.setState({ status: 'ready' });
}

export function typeAgain(files: Draft['files']): void {
  for (const [name, text] of Object.entries(files)) attempt(lab.writeFile(name, text));
}

/** Replaces the session. `opened` says where its saves go, before the first. If it is refused, the present one goes on. */
export async function reopen(opening: Opening, opened: () => void): Promise<void> {
  useLab.setState({ status: 'starting' });
  try {
    await open(opening);
  } catch (error) {
    if (!(error instanceof WorkerFailure)) useLab.setState({ status: 'ready' });
    throw error;
  }
  opened();
  begin();
}

/** Puts another session in the place of the work on show, which is lost. */
export function replaceWork(opening: Opening): Promise<void> {
  return reopen(opening, () => currentSaver()!.replace(authorsLink && shortHash(authorsLink)));
}

export async function switchTo(entry: Entry): Promise<void> {
  const version = await entry.read();
  if (!version) throw new Error('This work has been deleted in another tab.');
  const { saved, work } = version;
  const step = saved === undefined ? work.step : undefined;
  await reopen({ saved, step, progress: work.progress }, () => continueWork(version));
  typeAgain(work.draft.files);
  handBack(work.draft.line);
}

/** Opens a link's cluster and files beside the work on show. The learner's passes go with them. */
export function openLink(link: string): Promise<void> {
  const { progress } = useLab.getState();
  return reopen({ link, progress }, () => beginLink(link, progress));
}

/** For a link that has just opened. One to resume from may bring passes, and those count as work. */
export function beginLink(link: string, before: Progress): void {
  const saver = beginWork({ link });
  const steps = Object.entries(saver.work.progress);
  if (steps.some(([id, { passed }]) => passed && !progressOf(before, id).passed)) saver.markChanged();
}

/** Back to how the page first opens. */
export async function startOver(): Promise<void> {
  const { lesson } = useLab.getState();
  const first = lesson!.steps.find(({ id }) => IS_FRAMED && id === OPTIONS.step) ?? firstStepOf(lesson!);
  await replaceWork({ step: first?.id, link: authorsLink });
  setLine('');
}

async function restart(reason: string): Promise<void> {
  const saver = currentSaver();
  // A failure of the first opening is dealt with there.
  if (!saver) return;
  const { clock, beat, shell, progress } = useLab.getState();
  restarts = [...restarts.filter((at) => Date.now() - at < RESTARTS.withinMs), Date.now()];
  secureWork();
  if (restarts.length > RESTARTS.most) return fail(reason);
  const { saved } = saver;
  const { files } = saver.work.draft;
  startWorker();
  await reopen({ saved, step: stepOnShow(), progress, pace: clock?.pace }, () => {});
  typeAgain(files);
  handBack(shell.queued.join('\n'));
  if (beat !== null) attempt(lab.present(true));
  notify({
    title: 'The simulated cluster stopped, and has been restored',
    message: `${reason} It is back at its last saved state. A command that was running has been stopped.`,
  });
}

function handle(event: WorkerEvent): void {
  if (event.type === 'update') applyUpdate(event);
  else if (event.type === 'save') storeSave(event);
  else restart(event.reason).catch((error: unknown) => error instanceof WorkerFailure || fail(messageOf(error)));
}

/** Comes before `openLesson`, so that the worker's code loads while the lesson does. */
export function startWorker(): void {
  client.start(handle);
}
