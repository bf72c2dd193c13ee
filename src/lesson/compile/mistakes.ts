/** Where a piece of text starts. */
export interface Place {
  file: string;
  line: number;
}

export interface Mistake extends Place {
  cause: string;
}

export const formatMistake = ({ file, line, cause }: Mistake): string => `${file}:${line}: ${cause}`;

export class LessonError extends Error {
  constructor(readonly mistakes: Mistake[]) {
    super(mistakes.map(formatMistake).join('\n'));
  }
}

export function refuse(place: Place, cause: string): never {
  throw new LessonError([{ ...place, cause }]);
}

export const linesIn = (text: string): number => text.split('\n').length - 1;

/** The place just after `text`, if it begins at `start`. */
export const after = (start: Place, text: string): Place => ({ file: start.file, line: start.line + linesIn(text) });

/** Each token with the place where it starts. */
export function* placed<T extends { raw: string }>(tokens: T[], start: Place): Generator<[T, Place]> {
  let place = start;
  for (const token of tokens) {
    yield [token, place];
    place = after(place, token.raw);
  }
}

/** Gathers the mistakes of independent parts, so that one run reports them all. */
export class Mistakes {
  private readonly found: Mistake[] = [];

  collect<T>(part: () => T): T | undefined {
    try {
      return part();
    } catch (error) {
      if (!(error instanceof LessonError)) throw error;
      this.found.push(...error.mistakes);
      return undefined;
    }
  }

  add(place: Place, cause: string): void {
    this.found.push({ ...place, cause });
  }

  throwAny(): void {
    if (this.found.length > 0) throw new LessonError(this.found);
  }
}
