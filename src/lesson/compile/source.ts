import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import type { z } from 'zod';

export interface Mistake {
  file: string;
  line: number;
  cause: string;
}

export class LessonError extends Error {
  constructor(readonly mistakes: Mistake[]) {
    super(mistakes.map(({ file, line, cause }) => `${file}:${line}: ${cause}`).join('\n'));
  }
}

/** Where a piece of text starts. */
export interface Place {
  file: string;
  line: number;
}

export function refuse(place: Place, cause: string): never {
  throw new LessonError([{ ...place, cause }]);
}

export interface ParsedYaml<T> {
  value: T;
  /** Where the field at `path` is written, or its nearest ancestor. */
  placeOf(...path: PropertyKey[]): Place;
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** Parses YAML to a schema, and reports each mistake at its line. */
export function parseYaml<T>(text: string, start: Place, schema: z.ZodType<T>): ParsedYaml<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number): Place => ({ file: start.file, line: start.line + lineCounter.linePos(offset).line - 1 });
  const [error] = document.errors;
  if (error) refuse(at(error.pos[0]), error.message);

  const placeOf = (...path: PropertyKey[]): Place => at(offsetOf(document, path));
  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (aliasError) {
    refuse(start, (aliasError as Error).message);
  }
  const result = schema.safeParse(data, { error: ({ input }) => (input === undefined ? 'is required' : undefined) });
  if (result.success) return { value: result.data, placeOf };
  throw new LessonError(
    result.error.issues.map((issue) => ({
      ...placeOf(...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])),
      cause: issue.path.length ? `${issue.path.join('.')}: ${issue.message}` : issue.message,
    })),
  );
}
