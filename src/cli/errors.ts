import { getSystemErrorMap } from 'node:util';
import { formatMistake, type Mistake } from '../lesson/compile/mistakes';

/** Something that the user can put right. It is printed with no stack, and the exit code is 1. */
export class CommandError extends Error {}

/** A command line that makes no sense. The exit code is 2. */
export class UsageError extends CommandError {}

/** A failure of the file system or the network in plain words, or nothing for any other error. */
export function systemReason(error: unknown): string | undefined {
  const { errno } = error as NodeJS.ErrnoException;
  return errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
}

export const formatWarning = ({ cause, ...place }: Mistake): string =>
  formatMistake({ ...place, cause: `warning: ${cause}` });
