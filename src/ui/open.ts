// Starts the worker on a lesson, and moves it from one piece of work to another.

import { shortHash } from '../base/hash';
import type { Lesson } from '../protocol/lesson';
import type { OpenOptions } from '../protocol/messages';
import type { Progress } from '../protocol/progress';
import { type WorkerEvent, WorkerFailure } from './client';
import { showPane, useDrawer } from './drawer/state';
import { forgetTyped, recentlyTyped, watchFiles } from './editor/files';
import { firstStepOf, startNavigation } from './navigation';
import { attempt, messageOf, notify } from './notices';
import { PANE_SET } from './panes';
import { narrowed } from './range';
import { readBookmark } from './saving/bookmark';
import { forgetOldDrills } from './saving/drills';
import { branch, storeSave, takeSlot, usualSlot, useSaving } from './saving/saves';
import { readSave, type SaveSlot, usedSlots } from './saving/slots';
import { keepUnsavedText } from './saving/unsaved';
import { watchPanes } from './shell/shown-panes';
import { applyUpdate, client, lab, useLab } from './store';
import { setLine } from './terminal/typed';
import { IS_FRAMED, OPTIONS, readOptions } from './url';

type Work = Omit<OpenOptions, 'lesson' | 'unguided'>;

/** Where a course platform says that the learner is. Without a slot, the step is prepared afresh. */
export interface Resumption {
  slot?: SaveSlot;
  step?: string;
  progress?: Progress;
}

/** A worker that keeps dying is not started again. */
const RESTARTS = { most: 3, withinMs: 60_000 };
let restarts: number[] = [];

const stepOnShow = (): string | undefined => useLab.getState().stepId ?? undefined;

function fail(reason: string): void {
  useLab.setState({ status: 'failed', failure: reason });
}

function open(work: Work): Promise<void> {
  return lab.open({ lesson: useLab.getState().wholeLesson!, unguided: PANE_SET !== 'all', ...work });
}

/** Tells a new session what the page has on show. */
function begin(): void {
  forgetTyped();
  client.release();
  showPane(useDrawer.getState().pane);
  if (document.hidden) attempt(lab.setAway(true));
  useLab.setState({ status: 'ready' });
}

/** Replaces the session, and lets the caller choose a slot before it is first saved. If it is refused, the present one goes on. */
export async function reopen(work: Work, chooseSlot?: () => void): Promise<void> {
  useLab.setState({ status: 'starting' });
  try {
    await open(work);
  } catch (error) {
    if (!(error instanceof WorkerFailure)) useLab.setState({ status: 'ready' });
    throw error;
  }
  chooseSlot?.();
  begin();
}

export function switchToSlot(slot: SaveSlot): Promise<void> {
  const saved = readSave(useLab.getState().lesson!.id, slot);
  return reopen({ saved }, () => takeSlot(slot));
}

/** Back to how the page first opens. */
export async function startOver(): Promise<void> {
  const { lesson } = useLab.getState();
  const first = lesson!.steps.find(({ id }) => IS_FRAMED && id === OPTIONS.step) ?? firstStepOf(lesson!);
  await reopen({ step: first?.id, link: IS_FRAMED ? OPTIONS.state : undefined });
  setLine('');
}

async function restart(reason: string): Promise<void> {
  const { latest } = useSaving.getState();
  const { clock, beat } = useLab.getState();
  restarts = [...restarts.filter((at) => Date.now() - at < RESTARTS.withinMs), Date.now()];
  if (!clock || restarts.length > RESTARTS.most) return fail(reason);
  const typed = recentlyTyped();
  client.start(handle);
  await reopen({ saved: latest, step: stepOnShow() });
  for (const [name, text] of Object.entries(typed)) attempt(lab.writeFile(name, text));
  attempt(lab.setPace(clock.pace));
  if (beat !== null) attempt(lab.present(true));
  notify({
    title: 'The simulated cluster stopped, and has been restored',
    message: `${reason} It is back at its last saved state. A command that was running has been stopped.`,
  });
}

function failOn(error: unknown): void {
  if (!(error instanceof WorkerFailure)) fail(messageOf(error));
}

function handle(event: WorkerEvent): void {
  if (event.type === 'update') applyUpdate(event);
  else if (event.type === 'save') storeSave(event.saved, event.edited);
  else restart(event.reason).catch(failOn);
}

/** Gives whether `work` opened. If it did not, the learner has been told why. */
async function tryToOpen(work: Work, title: string, outcome: string): Promise<boolean> {
  try {
    await open(work);
    return true;
  } catch (error) {
    if (error instanceof WorkerFailure) throw error;
    notify({ title, message: `${messageOf(error)} ${outcome}` });
    return false;
  }
}

/** Asks first, since the cluster and files on show are the learner's own. */
function offerLink(link: string): void {
  const accept = async (): Promise<void> => reopen({ saved: await lab.save(), link }, () => branch(shortHash(link)));
  notify({
    title: 'This link holds a shared cluster and files',
    message: 'You are looking at your own work. If you open the link, yours stays under More, Saved work.',
    actions: [{ label: 'Open the link', run: () => attempt(accept()) }, { label: 'Keep my work' }],
  });
}

async function openWork(id: string, slot: SaveSlot | undefined, progress: Progress | undefined): Promise<void> {
  const step = stepOnShow();
  const link = OPTIONS.state;
  const hasWork = usedSlots(id).some(({ stamp }) => stamp !== '');
  const followsLink = link !== undefined && slot?.link !== shortHash(link);
  if (followsLink && !hasWork && (await tryToOpen({ link }, 'The link could not be opened', 'Ask for a new one.')))
    return branch(shortHash(link));
  // If the learner has done nothing in the save, the step or cluster that the address asks for wins over it.
  const onlyLooked = slot && slot.at > 0 && !slot.stamp && !slot.link && (slot.step !== step || OPTIONS.nodes);
  const saved = slot && !onlyLooked ? readSave(id, slot) : undefined;
  const outcome = 'It has been left untouched, and what you do now is saved beside it.';
  if (slot && (await tryToOpen({ step, saved, progress }, 'Your saved work could not be opened', outcome)))
    takeSlot(slot);
  else {
    await open({ step, progress });
    branch();
  }
  if (followsLink && hasWork) offerLink(link);
}

/** Comes before `openLesson`, so that the worker's code loads while the lesson does. */
export function startWorker(): void {
  client.start(handle);
}

/** Shows a lesson at once, and opens its cluster in the background. Gives the lesson with only the embedded steps. */
export function openLesson(wholeLesson: Lesson, resumption?: Resumption): Lesson {
  const lesson = narrowed(wholeLesson, OPTIONS.steps);
  const slot = resumption ? resumption.slot : usualSlot(lesson.id);
  const passed = resumption ? [] : readBookmark(lesson.id).passed;
  useLab.setState({ lesson, wholeLesson, progress: Object.fromEntries(passed.map((id) => [id, { passed: true }])) });
  forgetOldDrills(lesson.id);
  watchPanes();
  watchFiles();
  startNavigation(lesson, resumption?.step ?? slot?.step);
  keepUnsavedText(lesson.id, slot);
  document.addEventListener('visibilitychange', () => attempt(lab.setAway(document.hidden)));
  // Pasting a link to the step on show changes only the fragment.
  addEventListener('hashchange', () => readOptions().state !== undefined && location.reload());
  if (OPTIONS.present) attempt(lab.present(true));
  openWork(lesson.id, slot, resumption?.progress).then(begin, failOn);
  return lesson;
}
