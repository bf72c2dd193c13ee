// What saves and links have in common.

import { z } from 'zod/mini';

const optional = z.optional;

export const storedProgress = z.record(
  z.string(),
  z.object({
    passed: optional(z.boolean()),
    taskPassed: optional(z.boolean()),
    begun: optional(z.boolean()),
    given: optional(z.boolean()),
    hintsShown: optional(z.number()),
    lead: optional(z.number()),
    restarts: optional(z.number()),
    solutionShown: optional(z.boolean()),
    reasonsShown: optional(z.boolean()),
    answers: optional(z.record(z.string(), z.array(z.number()))),
  }),
);

export const storedRows = z.array(z.tuple([z.string(), z.unknown()]));

/** Why saved work or a link cannot be opened, in words for the learner. */
export class Unopenable extends Error {
  constructor(what: 'saved work' | 'link', why: string, cause?: unknown) {
    super(`The ${what} ${why}, so it was not opened.`, { cause });
  }

  static damaged(what: 'saved work' | 'link', cause?: unknown): Unopenable {
    if (cause instanceof Unopenable) return cause;
    return new Unopenable(what, what === 'link' ? 'is damaged or cut short' : 'is damaged', cause);
  }

  static newer(what: 'saved work' | 'link'): Unopenable {
    return new Unopenable(what, 'is from a newer version of the lab');
  }
}
