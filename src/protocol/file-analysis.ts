// What the editor says about a file beyond its schema. Lines count from 1.

export interface DiffLine {
  type: 'same' | 'added' | 'removed';
  text: string;
}

/** A run of changed lines with a little context. `line` is its first, in the text before the change. */
export interface Hunk {
  line: number;
  lines: DiffLine[];
}

/** What a lesson's snippet would do to its file. There are no hunks if the file needs no change. */
export type SnippetChange = { before: string; text: string; hunks: Hunk[] } | { refusal: string };

/** The live objects were changed by other means than this file, such as `kubectl patch`. */
export interface Drift {
  /** Such as `daemonset/node-info`. */
  objects: string[];
  /** From the file to `text`. */
  hunks: Hunk[];
  /** The whole file with the changes brought in. */
  text: string;
}

export interface Advice {
  line: number;
  severity: 'error' | 'warning' | 'info';
  message: string;
  /** `text` is the whole file after the fix. */
  fix?: { title: string; text: string };
  /** A command that creates what the file needs and the cluster lacks. */
  create?: string;
}

/** Where the fields of one object of the file are. */
export interface Outline {
  kind: string;
  /** `namespace/name`, or the name alone for a cluster-scoped object. */
  key: string;
  /** By path, such as `spec.template.spec.tolerations.0`. The empty path is the object's first line. */
  lines: [path: string, line: number][];
}

export interface FileAnalysis {
  name: string;
  /** The text that was analysed. Offer `drift` and fixes only while the editor still holds exactly this. */
  text: string;
  drift?: Drift;
  /** Slips in the text, and advice drawn from the cluster. */
  advice: Advice[];
  outlines: Outline[];
}

/** The line of a field, or of its nearest ancestor that the file has. */
export function lineOf({ lines }: Outline, path: string): number {
  const known = new Map(lines);
  const steps = path.split('.');
  while (steps.length > 0 && !known.has(steps.join('.'))) steps.pop();
  return known.get(steps.join('.')) ?? 1;
}
