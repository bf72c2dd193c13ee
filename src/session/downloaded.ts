/** What needed the download is not at fault, and works once the network does. */
export class NotDownloaded extends Error {
  constructor(cause: unknown) {
    super('A part of the lab could not be downloaded. Check your connection and reload the page.', { cause });
  }
}

/** Waits for an `import()`, and explains its failure in words for the learner. */
export function downloaded<T>(part: Promise<T>): Promise<T> {
  return part.catch((cause: unknown) => {
    throw new NotDownloaded(cause);
  });
}
