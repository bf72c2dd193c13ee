/**
 * A save as the browser keeps it. Each part is gzipped JSON that never changes, so only new parts need storing.
 * `session/save-parts.ts` says what is in them.
 */
export interface SaveParts {
  /** The part that says how the others fit together. */
  index: string;
  /** The parts that hold the learner's files, as lists of `[path, entry]`. Each can be read by itself. */
  files: string[];
  /** By name. No two different parts ever have the same one. */
  parts: Record<string, string>;
}

/** The text of a file, or parts. */
export type Saved = string | SaveParts;

/** A save, less the parts that the session's previous one had. */
export interface SaveChange extends SaveParts {
  kept: string[];
}

export function changeOf(save: SaveParts, previous: SaveParts | undefined): SaveChange {
  const isKept = (name: string): boolean => previous?.parts[name] !== undefined;
  const parts = Object.fromEntries(Object.entries(save.parts).filter(([name]) => !isKept(name)));
  return { ...save, parts, kept: Object.keys(save.parts).filter(isKept) };
}

export function applyChange({ index, files, parts, kept }: SaveChange, previous: SaveParts | undefined): SaveParts {
  const unchanged = Object.fromEntries(kept.map((name) => [name, previous!.parts[name]!]));
  return { index, files, parts: { ...unchanged, ...parts } };
}
