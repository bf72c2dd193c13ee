import type { Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { JsonReader, JsonSyntaxError } from './json-syntax';
import { Budget, YamlError, YamlLimitError } from '../../base/yaml/cursor';
import { yamlToJson } from '../../base/yaml/values';

export interface DocumentText {
  text: string;
  /** How many lines of the file come before it. */
  firstLine: number;
  /** What follows the `---` that ends it, where only a comment may. */
  strayText?: string;
}

/** Cuts a file at its `---` lines. kubectl does so before it reads any YAML, so its line numbers start anew. */
export function splitDocuments(text: string): DocumentText[] {
  let current: DocumentText = { text: '', firstLine: 0 };
  const documents = [current];
  for (const [index, line] of text
    .replace(/^\ufeff/, '')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .entries()) {
    const rest = line.startsWith('---') ? line.slice(3).trim() : undefined;
    if (rest && !rest.startsWith('#')) current.strayText = rest;
    if (rest === undefined || (!current.text && !current.strayText)) current.text += `${line}\n`;
    else documents.push((current = { text: '', firstLine: index + 1 }));
  }
  return documents;
}

export function looksLikeJson(text: string): boolean {
  return /^\s*\{/.test(text);
}

export interface Documents {
  values: Json[];
  /** The error in the document after these, at which reading stopped. */
  problem?: string;
}

/** The documents of a YAML or JSON file, up to the first that is broken. */
export function readDocuments(text: string): Documents {
  const values: Json[] = [];
  try {
    if (text.length > LIMITS.fileBytes) throw new YamlLimitError(`is larger than ${LIMITS.fileBytes} bytes`);
    const content = text.replace(/^\ufeff/, '');
    return { values, problem: looksLikeJson(content) ? readJson(content, values) : readYaml(content, values) };
  } catch (error) {
    if (!(error instanceof YamlLimitError)) throw error;
    return { values, problem: `it ${error.message}, which is this lab's limit` };
  }
}

/** In characters: the least that is worth keeping, and the most that is kept. */
const CACHE = { shortest: 2000, total: 2 * LIMITS.fileBytes };
const cache = new Map<string, { value: Json; cost: number }>();
let cached = 0;

/** An edit to a large file changes one of its documents, and the preview reads them all again. */
function valueOf(text: string, budget: Budget): Json {
  if (text.length < CACHE.shortest) return yamlToJson(text, budget);
  const known = cache.get(text);
  if (known) {
    budget.spend(known.cost);
    return known.value;
  }
  const before = budget.left;
  const value = yamlToJson(text, budget);
  if ((cached += text.length) > CACHE.total) {
    cache.clear();
    cached = text.length;
  }
  cache.set(text, { value, cost: before - budget.left });
  return value;
}

function readYaml(text: string, values: Json[]): string | undefined {
  const budget = new Budget();
  for (const document of splitDocuments(text)) {
    if (document.strayText) return `invalid Yaml document separator: ${document.strayText}`;
    try {
      values.push(valueOf(document.text, budget));
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      return `error converting YAML to JSON: ${error.message}`;
    }
  }
  return undefined;
}

/** What starts with a brace may still be YAML in flow style. If it is neither, JSON's error is the one shown. */
function readJson(text: string, values: Json[]): string | undefined {
  const reader = new JsonReader(text);
  let start = 0;
  try {
    for (; !reader.atEnd; start = reader.index) values.push(reader.read());
    return undefined;
  } catch (error) {
    if (!(error instanceof JsonSyntaxError)) throw error;
    const truncated = error.index >= text.length;
    const count = values.length;
    if (count > 1) return truncated ? 'unexpected EOF' : error.message;
    const problem = readYaml(text.slice(start).replace(/^[ \t\r]*\n?/, ''), values);
    if (!problem || values.length > count) return problem;
    const offset = new TextEncoder().encode(text.slice(0, error.index)).length + 1;
    return truncated ? 'unexpected EOF' : `json: offset ${offset}: ${error.message}`;
  }
}
