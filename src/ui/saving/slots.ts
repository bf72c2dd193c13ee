// A lesson has a few slots for saves. Work that branches, in a second tab or from a link or a file, goes to a new one.

import { isObject } from '../../base/json';
import { readJson, readText, writeText } from './storage';

export const SLOT_COUNT = 5;

export interface SaveSlot {
  index: number;
  /** Changes whenever the learner does something. Empty if they have done nothing. */
  stamp: string;
  /** When `stamp` last changed, in wall time. */
  at: number;
  step?: string;
  passed?: number;
  /** The hash of the link that the work began from. */
  link?: string;
}

export const keyOf = (lessonId: string, what: 'save' | 'about' | 'unsaved', index: number): string =>
  `${lessonId}:${what}${index === 0 ? '' : `:${index}`}`;

export function readSlot(lessonId: string, index: number): SaveSlot {
  const about = readJson(keyOf(lessonId, 'about', index));
  const sound = isObject(about) && typeof about.stamp === 'string' && typeof about.at === 'number';
  return sound ? { ...(about as unknown as SaveSlot), index } : { index, stamp: '', at: 0 };
}

export function readSave(lessonId: string, { index }: SaveSlot): string | undefined {
  return readText(keyOf(lessonId, 'save', index));
}

export function writeSlot(lessonId: string, slot: SaveSlot, saved: string): boolean {
  return (
    writeText(keyOf(lessonId, 'save', slot.index), saved) &&
    writeText(keyOf(lessonId, 'about', slot.index), JSON.stringify(slot))
  );
}

export function clearSlot(lessonId: string, { index }: SaveSlot): void {
  for (const what of ['save', 'about', 'unsaved'] as const) writeText(keyOf(lessonId, what, index), undefined);
}

/** Those that hold a save, the latest first. */
export function usedSlots(lessonId: string): SaveSlot[] {
  return Array.from({ length: SLOT_COUNT }, (_, index) => readSlot(lessonId, index))
    .filter((slot) => readSave(lessonId, slot) !== undefined)
    .sort((a, b) => b.at - a.at);
}

/** An empty one, or else the one that was worked in longest ago. */
export function spareSlot(lessonId: string): SaveSlot {
  const used = usedSlots(lessonId);
  const free = Array.from({ length: SLOT_COUNT }).findIndex((_, index) => !used.some((slot) => slot.index === index));
  return { index: free < 0 ? used.at(-1)!.index : free, stamp: '', at: Date.now() };
}
