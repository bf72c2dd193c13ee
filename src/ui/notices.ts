import { create } from 'zustand';
import { WorkerFailure } from './client';

/** A message about the lab itself. It stays until it is dismissed. */
export interface Notice {
  title?: string;
  message: string;
  /** Each also dismisses it. */
  actions?: { label: string; run?(): void }[];
}

const MOST_NOTICES = 3;

export const useNotices = create<Notice[]>(() => []);

export function notify(notice: Notice): void {
  useNotices.setState(
    (notices) => [...notices.filter(({ message }) => message !== notice.message), notice].slice(-MOST_NOTICES),
    true,
  );
}

export function dismiss(notice: Notice): void {
  useNotices.setState((notices) => notices.filter((other) => other !== notice), true);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Lets a call go ahead by itself, and shows the reason if it is refused. */
export function attempt(call: Promise<unknown>): void {
  call.catch((error: unknown) => {
    // A stopped worker is reported once, and not again for each call.
    if (!(error instanceof WorkerFailure)) notify({ message: messageOf(error) });
  });
}
