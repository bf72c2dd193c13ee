// How a page opens: with the learner's saved work, a link, or a step's starting state.

import { shortHash } from '../base/hash';
import { moveToNewRelease } from '../offline/update';
import type { Lesson } from '../protocol/lesson';
import { mergeProgress, type Progress } from '../protocol/progress';
import { WorkerFailure } from './client';
import { chooseFile, watchFiles } from './editor/files';
import { startNavigation } from './navigation';
import { attempt, messageOf, type Notice, notify } from './notices';
import { begin, beginLink, fail, open, type Opening, openLink, startWorker, stepOnShow, typeAgain } from './open';
import { readBookmark } from './saving/bookmark';
import { type Choice, choose } from './saving/choose';
import type { Entry, SavedWork } from './saving/saved-work';
import { beginWork, continueWork, currentSaver, sayThatSavingFails, watchWork } from './saving/saves';
import { readTab, type TabMemory } from './saving/tab';
import { callUp, usePaneChoices, watchPanes } from './shell/shown-panes';
import { lab, useLab } from './store';
import { handBack } from './terminal/typed';
import { IS_FRAMED, OPTIONS, readOptions } from './url';

/** What a course platform or an assignment adds to the work in this browser. */
export interface Resumption {
  /** The work that belongs to the platform's present attempt. */
  entries: Entry[];
  progress: Progress;
  step?: string;
}

async function openEntry(entry: Entry, { step, progress = {}, pace }: Opening): Promise<void> {
  const version = await entry.read();
  if (!version) throw new Error('It has just been deleted in another tab.');
  await open({ step, pace, saved: version.saved, progress: mergeProgress(version.work.progress, progress) });
  continueWork(version);
  typeAgain(version.work.draft.files);
}

function unopened({ entry }: Choice, reason: string): Notice {
  if (!entry)
    return { title: 'The link could not be opened', message: `${reason} If this goes on, ask for a new one.` };
  const recover = async (): Promise<void> => (await import('./saving/recover')).downloadFiles(entry);
  return {
    title: 'Your saved work could not be opened',
    message: `${reason} It has been left untouched, and what you do now is saved beside it.`,
    actions: [{ label: 'Download its files', run: () => attempt(recover()) }],
  };
}

/** What cannot be opened gives way to the step's starting state, with the passes that the page knows of. */
async function openChoice(choice: Choice, opening: Opening): Promise<void> {
  const { entry, follow } = choice;
  const { progress } = useLab.getState();
  let refusal: Notice | undefined;
  try {
    if (entry) return await openEntry(entry, opening);
    if (follow !== undefined) {
      await open({ link: follow, pace: opening.pace, progress });
      return beginLink(follow, progress);
    }
  } catch (error) {
    if (error instanceof WorkerFailure) startWorker();
    if (!entry) await moveToNewRelease();
    refusal = unopened(choice, messageOf(error));
  }
  await open({ ...opening, progress });
  beginWork();
  if (refusal) notify(refusal);
}

/** Asks first, since the cluster and files on show are the learner's own. */
function offerLink(link: string): void {
  const again = currentSaver()!.work.link === shortHash(link);
  const showing = again ? 'what you have made of it' : 'your own work';
  notify({
    title: again ? 'You have opened this link before' : 'This link holds a shared cluster and files',
    message: `You are looking at ${showing}. If you open the link, yours stays under More, Saved work.`,
    actions: [{ label: 'Open the link', run: () => attempt(openLink(link)) }, { label: 'Keep my work' }],
  });
}

function offerPreset(preset: string): void {
  const nodes = (count: number | string): string => `${count} ${String(count) === '1' ? 'node' : 'nodes'}`;
  const { diagram, wholeLesson } = useLab.getState();
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (wholeLesson!.steps.length > 0 || String(diagram!.nodes.length) === preset || arrival?.type === 'reload') return;
  notify({
    title: `This address asks for ${nodes(preset)}`,
    message: `You are looking at your saved cluster of ${nodes(diagram!.nodes.length)}. If you switch, your files stay, and Undo brings it back.`,
    actions: [
      { label: `Switch to ${nodes(preset)}`, run: () => attempt(lab.loadPreset(preset)) },
      { label: 'Keep mine' },
    ],
  });
}

/** The passes to show until the worker has read the save, and to go on with if there is none that it can read. */
function knownProgress(lessonId: string, entry: Entry | undefined, resumption: Resumption | undefined): Progress {
  const saved = entry?.work.progress ?? {};
  if (resumption) return mergeProgress({}, saved, resumption.progress);
  if (Object.keys(saved).length > 0) return mergeProgress({}, saved);
  return Object.fromEntries(readBookmark(lessonId).passed.map((id) => [id, { passed: true, taskPassed: true }]));
}

/** Puts the page back as it was before a reload. */
function restoreView({ chosen, called = [] }: TabMemory): void {
  if (chosen !== undefined && !useLab.getState().reveal) chooseFile(chosen);
  usePaneChoices.setState({ called });
}

function watchPage(): void {
  watchPanes();
  watchFiles();
  watchWork();
  document.addEventListener('visibilitychange', () => attempt(lab.setAway(document.hidden)));
  // Pasting a link to the step on show changes only the fragment.
  addEventListener('hashchange', () => readOptions().state !== undefined && location.reload());
}

/** Shows `lesson` at once, which may be only some of `wholeLesson`, and opens its cluster in the background. */
export function openLesson(wholeLesson: Lesson, lesson: Lesson, found: SavedWork, resumption?: Resumption): void {
  const entries = (resumption ?? found).entries.filter(({ work }) => work.lesson === lesson.id);
  const tab = readTab(lesson.id);
  const choice = choose(entries, tab, OPTIONS.state);
  const { entry, follow, offer } = choice;
  useLab.setState({ lesson, wholeLesson, progress: knownProgress(lesson.id, entry ?? entries[0], resumption) });
  watchPage();
  const isTabsOwn = entry?.work.id === tab.id && follow === tab.link;
  const lastStep = (isTabsOwn ? tab.step : undefined) ?? entry?.work.step;
  startNavigation(lesson, resumption ? (resumption.step ?? lastStep) : (lastStep ?? readBookmark(lesson.id).step));
  const isAsBefore = isTabsOwn && tab.step === stepOnShow();
  if (isAsBefore) restoreView(tab);
  if (entry?.work.draft.line) {
    handBack(entry.work.draft.line);
    callUp('terminal');
  }
  if (OPTIONS.present && !OPTIONS.assignment) attempt(lab.present(true, OPTIONS.present));
  // An embed that is only looked at has nothing to lose.
  if (found.blocked && !IS_FRAMED) sayThatSavingFails();

  const opening = { step: stepOnShow(), progress: resumption?.progress, pace: isAsBefore ? tab.pace : undefined };
  openChoice(choice, opening).then(
    () => {
      begin();
      if (offer !== undefined) offerLink(offer);
      else if (entry && OPTIONS.nodes !== undefined) offerPreset(OPTIONS.nodes);
    },
    (error: unknown) => fail(messageOf(error)),
  );
}
