/** What needed the download is not at fault, and works once the network does. */
export class NotDownloaded extends Error {
  constructor(cause: unknown, retry = 'reload the page') {
    super(`A part of the lab could not be downloaded. Check your connection and ${retry}.`, { cause });
  }
}

/** A link leaves the address bar as soon as it is read, so a reload would not open it. */
export const REOPEN_LINK = 'open the link again';

/** Waits for an `import()`, and explains its failure in words for the learner. */
export function downloaded<T>(part: Promise<T>, retry?: string): Promise<T> {
  return part.catch((cause: unknown) => {
    throw new NotDownloaded(cause, retry);
  });
}
