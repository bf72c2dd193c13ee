import { LIMITS } from '../base/limits';
import type { Signal } from './types';

export const SIGNAL_NUMBERS: Readonly<Record<Signal, number>> = {
  HUP: 1,
  INT: 2,
  QUIT: 3,
  KILL: 9,
  USR1: 10,
  USR2: 12,
  PIPE: 13,
  TERM: 15,
};

/** Reads `TERM`, `SIGTERM`, `term` or `15`. */
export function parseSignal(text: string): Signal | undefined {
  const name = text.toUpperCase().replace(/^SIG/, '');
  return (Object.keys(SIGNAL_NUMBERS) as Signal[]).find((key) => key === name || `${SIGNAL_NUMBERS[key]}` === name);
}

/** Unwinds a process that a signal has ended. */
export class Killed extends Error {
  constructor(readonly signal: Signal) {
    super(`killed by SIG${signal}`);
  }
}

/** Ends the process that went past one of the lab's bounds. */
export class LimitError extends Error {
  constructor(limit: string) {
    super(`stopped at the lab's limit of ${limit}`);
  }
}

export function checkLength(length: number, holder: string, limit: number = LIMITS.outputCharacters): void {
  if (length > limit) throw new LimitError(`${limit} characters in ${holder}`);
}

/** Ends a program, which prints the message after its own name. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly exitCode = 1,
  ) {
    super(message);
  }
}

export function notSimulated(what: string): CommandError {
  return new CommandError(`${what} is not simulated in this lab`);
}

const STRERROR = {
  ENOENT: 'No such file or directory',
  EEXIST: 'File exists',
  EISDIR: 'Is a directory',
  ENOTDIR: 'Not a directory',
  ENOTEMPTY: 'Directory not empty',
  EACCES: 'Permission denied',
  EROFS: 'Read-only file system',
  EBUSY: 'Device or resource busy',
  ELOOP: 'Too many levels of symbolic links',
  ENAMETOOLONG: 'File name too long',
  EBADF: 'Bad file descriptor',
  EFBIG: 'File too large',
  ENOSPC: 'No space left on device',
};

export class FileError extends Error {
  constructor(readonly code: keyof typeof STRERROR) {
    super(STRERROR[code]);
  }
}

export const FILE_ERROR_CODES = Object.keys(STRERROR) as FileError['code'][];
