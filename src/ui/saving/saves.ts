import { create } from 'zustand';
import { openDialog } from '../dialogs/state';
import { notify } from '../notices';
import { useLab } from '../store';
import { IS_FRAMED } from '../url';
import { passedSteps, writeBookmark } from './bookmark';
import { readSlot, type SaveSlot, spareSlot, usedSlots, writeSlot } from './slots';
import { isLasting, readText, writeText } from './storage';

interface SavingState {
  /** Where this tab's work goes. */
  slot: SaveSlot;
  /** The worker's last save, stored or not. */
  latest?: string;
  failing: boolean;
}

export const useSaving = create<SavingState>(() => ({ slot: { index: 0, stamp: '', at: 0 }, failing: false }));

const lessonId = (): string => useLab.getState().lesson!.id;

export function takeSlot(slot: SaveSlot): void {
  useSaving.setState({ slot });
  writeText(`${lessonId()}:slot`, String(slot.index), 'tab');
}

/** The slot that this tab used before a reload, or else the one that was last worked in. */
export function usualSlot(id: string): SaveSlot | undefined {
  const slots = usedSlots(id);
  return slots.find(({ index }) => String(index) === readText(`${id}:slot`, 'tab')) ?? slots[0];
}

/** Makes later saves go to another slot, so that the work in the present one is kept. */
export function branch(link?: string): void {
  const slot = spareSlot(lessonId());
  takeSlot({ ...slot, stamp: readSlot(lessonId(), slot.index).stamp, link });
}

function sayThatSavingFails(): void {
  notify({
    title: 'Your work cannot be saved',
    message: 'This browser’s storage is blocked or full. The lab still works, but your work ends with this page.',
    actions: [{ label: 'Get a link to resume from', run: () => openDialog('resume') }],
  });
}

export function storeSave(saved: string, edited: boolean): void {
  useSaving.setState({ latest: saved });
  const { lesson, stepId, progress } = useLab.getState();
  if (!lesson) return;
  const mine = useSaving.getState().slot;
  if (readSlot(lesson.id, mine.index).stamp !== mine.stamp) {
    // Another tab has saved to this slot. This tab needs one of its own only if the learner has done something here.
    if (!edited) return;
    branch(mine.link);
    notify({
      title: 'This lesson is also open in another tab',
      message: 'Each tab now saves its own work, so neither loses any.',
      actions: [{ label: 'See both', run: () => openDialog('saves') }],
    });
  }
  const passed = passedSteps(lesson, progress);
  const worked = edited && { stamp: Math.random().toString(36).slice(2), at: Date.now() };
  const slot = { ...useSaving.getState().slot, step: stepId ?? undefined, passed: passed.length, ...worked };
  const stored = writeSlot(lesson.id, slot, saved);
  if (stored) {
    takeSlot(slot);
    writeBookmark(lesson.id, { step: slot.step, passed });
  }
  // An embed that is only looked at has nothing to lose.
  const failing = (!stored || !isLasting()) && (edited || !IS_FRAMED || useSaving.getState().failing);
  if (failing && !useSaving.getState().failing) sayThatSavingFails();
  useSaving.setState({ failing });
}
