import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { z } from 'zod';
import { LessonError, refuse, type Place } from './mistakes';
import { wordIssue, wordYamlError } from './wording';

// Set for all parses, since a check's fields are parsed by a call of their own.
z.config({ customError: wordIssue });

export interface ParsedYaml<T> {
  value: T;
  /** Where the field at `path` is written, or its nearest ancestor. */
  placeOf(...path: PropertyKey[]): Place;
  /** Where the text of that field starts, which after a `|` is the next line. */
  textPlaceOf(...path: PropertyKey[]): Place;
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/** These are shown or compared as written, where YAML would make `1.30` into 1.3 and `True` into true. */
const VERBATIM = new Set<unknown>(['text', 'equals', 'says', 'title']);

function keepSpelling(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && VERBATIM.has(key.value) && isScalar(value) && typeof value.value !== 'string')
        value.value = value.source || null;
    },
  });
}

/** A space-like character where YAML needs a real space: in indentation, or after a list's hyphen or a key's colon. */
const NO_BREAK_SPACE = /^ *(- +)?(-|[\w.]+:)?\u00a0/m;

/** Parses YAML to a schema, and reports each mistake at its line. */
export function parseYaml<T>(text: string, start: Place, schema: z.ZodType<T>): ParsedYaml<T> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const at = (offset: number): Place => ({ file: start.file, line: start.line + lineCounter.linePos(offset).line - 1 });
  const pasted = NO_BREAK_SPACE.exec(text);
  if (pasted) refuse(at(pasted.index), 'has a no-break space, as in text copied from a web page: type a plain space');
  const [error] = [...document.errors, ...document.warnings];
  if (error) refuse(at(error.pos[0]), wordYamlError(error, text.split('\n')[at(error.pos[0]).line - start.line] ?? ''));

  const placeOf = (...path: PropertyKey[]): Place => at(offsetOf(document, path));
  const textPlaceOf = (...path: PropertyKey[]): Place => {
    const node = document.getIn(path, true);
    if (!isScalar(node) || !node.range) return placeOf(...path);
    return at(node.type?.startsWith('BLOCK') ? text.indexOf('\n', node.range[0]) + 1 : node.range[0]);
  };
  let result: z.ZodSafeParseResult<T>;
  try {
    keepSpelling(document);
    result = schema.safeParse(document.toJS() ?? {});
  } catch (thrown) {
    const isAlias = thrown instanceof ReferenceError;
    refuse(start, isAlias ? `${thrown.message} (put text that starts with "*" in quotes)` : 'is nested too deeply');
  }
  if (result.success) return { value: result.data, placeOf, textPlaceOf };
  const mistakes = result.error.issues.map((issue) => ({
    ...placeOf(...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])),
    cause: issue.path.length ? `${issue.path.join('.')}: ${issue.message}` : issue.message,
  }));
  throw new LessonError(mistakes.sort((a, b) => a.line - b.line));
}
