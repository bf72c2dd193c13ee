import { isObject } from '../../base/json';
import { decode, DecodeError } from '../../cluster/api/decode';
import { structOf } from '../../cluster/api/schema';
import { looksLikeJson, readDocuments, splitDocuments, type DocumentText } from '../../kubectl/manifests/documents';
import type { Hint } from '../../kubectl/manifests/hint';
import { manifestHints } from '../../kubectl/manifests/hints';
import { Parser, type YamlNode } from '../../base/yaml/parser';
import { Scanner } from '../../base/yaml/scanner';
import { YamlError } from '../../base/yaml/cursor';
import type { Advice } from '../../protocol/file-analysis';
import { replaceDocument } from './documents';
import { indentations, retypings, type Repair } from './repairs';

/**
 * The most characters that the guesses for one mistake may add up to, since all of them are parsed at each keystroke.
 */
const MOST_TRIED = 200_000;
const LONGEST_CHECKED = 100_000;

function* repeatedKeys(node: YamlNode): Generator<Hint> {
  const seen = new Set<string>();
  if (node.type === 'sequence') for (const item of node.items) yield* repeatedKeys(item);
  for (const [key, value] of node.type === 'mapping' ? node.pairs : []) {
    const name = key.type === 'scalar' ? key.text : '<<';
    if (seen.has(name) && name !== '<<')
      yield {
        line: key.line + 1,
        message: `\`${name}\` is here twice, and only the last one counts. Join the two, or delete one.`,
      };
    seen.add(name);
    yield* repeatedKeys(value);
  }
}

function repeatedIn(text: string): Hint[] {
  try {
    return [...repeatedKeys(new Parser(new Scanner(text)).document())];
  } catch (error) {
    // Some JSON is not YAML.
    if (error instanceof YamlError) return [];
    throw error;
  }
}

/** Whether the API server would know every field of the document, and take its type. */
function isSound(text: string): boolean {
  const {
    values: [value],
    problem,
  } = readDocuments(text);
  if (problem || !isObject(value)) return false;
  const { kind } = value;
  try {
    if (typeof kind === 'string' && structOf(kind) && decode(kind, value).unknown.length > 0) return false;
  } catch (error) {
    if (error instanceof DecodeError) return false;
    throw error;
  }
  return manifestHints(text).length === 0 && repeatedIn(text).length === 0;
}

function fixFor(file: string, { line, message }: Hint): Advice['fix'] {
  const document: DocumentText = splitDocuments(file).findLast(({ firstLine }) => firstLine < line)!;
  const lines = document.text.replace(/\n$/, '').split('\n');
  const at = line - 1 - document.firstLine;
  if (lines[at] === undefined || lines[at].length > 500 || looksLikeJson(file)) return undefined;
  const breaksHere = Boolean(readDocuments(document.text).problem);
  let tried = 0;

  function firstThat(holds: (text: string) => boolean, repairs: Iterable<Repair>): Advice['fix'] {
    for (const { title, lines: repaired } of repairs) {
      const text = `${repaired.join('\n')}\n`;
      if ((tried += text.length) > MOST_TRIED) break;
      if (holds(text)) return { title, text: replaceDocument(file, document, text) };
    }
    return undefined;
  }

  /** A file may have several mistakes, so a repair is good enough if the next mistake found is further down. */
  function getsFurther(text: string): boolean {
    const [next] = manifestHints(text);
    return next !== undefined && next.line > at + 2 && (breaksHere || !readDocuments(text).problem);
  }

  const aboutIndentation = /indent|line up/i.test(message);
  return (
    firstThat(isSound, retypings(lines, at)) ??
    (aboutIndentation ? firstThat(isSound, indentations(lines, at)) : firstThat(getsFurther, retypings(lines, at)))
  );
}

/**
 * The slips in a file's text, the first with a fix if one is found. Broken YAML gets one cause at a time, because
 * what follows it cannot be read with any confidence.
 */
export function mistakesIn(text: string): { broken: boolean; advice: Advice[] } {
  if (text.length > LONGEST_CHECKED) return { broken: false, advice: [] };
  const broken = Boolean(readDocuments(text).problem);
  const hints = manifestHints(text).toSorted((a, b) => a.line - b.line);
  const errors = hints.slice(0, broken ? 1 : undefined).map((hint, index): Advice => {
    const fix = index === 0 ? fixFor(text, hint) : undefined;
    return { ...hint, severity: 'error', ...(fix && { fix }) };
  });
  const warnings = (broken ? [] : splitDocuments(text)).flatMap((document) =>
    repeatedIn(document.text).map(({ line, message }): Advice => ({
      line: line + document.firstLine,
      message,
      severity: 'warning',
    })),
  );
  return { broken, advice: [...errors, ...warnings] };
}
