// What is going wrong with the learner's work. Each gets a notice, and after that a sign for as long as it lasts.

import { create } from 'zustand';
import { dismiss, type Notice, notify } from '../notices';

export type Warnings = Partial<Record<'Not saved' | 'Not reported', Notice>>;

export const useWarnings = create<Warnings>(() => ({}));

/** Without a notice, it ends the warning. */
export function warn(sign: keyof Warnings, notice: Notice | undefined): void {
  const shown = useWarnings.getState()[sign];
  if (shown?.message === notice?.message) return;
  if (shown) dismiss(shown);
  if (notice) notify(notice);
  useWarnings.setState({ [sign]: notice });
}
