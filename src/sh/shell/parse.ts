import { Bash } from 'just-bash/browser';
import { isObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { Command, FunctionDefinition, Script, Statement, Word } from './ast';
import { parseAroundStrayDollars } from './stray-dollars';

export type SyntaxProblem = { line: number } & (
  | { kind: 'token'; token: string }
  | { kind: 'end' }
  | { kind: 'quote'; quote: string }
  | { kind: 'other'; message: string }
);

export interface Parsed {
  /** The commands before the problem, if there is one: a shell runs those first. */
  statements: Statement[];
  problem?: SyntaxProblem;
  /** The delimiter of a here-document that the text ended in. */
  openHereDocument?: string;
}

const CACHE = { entries: 500, longestSource: 20_000 };
/** How far back from a problem to look for the start of its command. */
const MAX_RETRIES = 100;
const ENDS_WITH_OPERATOR = /(\||&&)\s*(#[^\n]*\s*)*$/;

const cache = new Map<string, Parsed>();
let library: Bash | undefined;
let treeToPrint: Script | undefined;

/** `transform` is the only way to the parser, and it prints a tree too: the one that the plugin hands it. */
function transform(source: string, toPrint?: Script): { tree: Script; printed: string } {
  if (!library) {
    library = new Bash({ commands: [], executionLimits: { maxHeredocSize: 2 * LIMITS.fileBytes } });
    library.registerTransformPlugin({
      name: 'tree',
      transform: ({ ast }) => ({ ast: treeToPrint ?? { ...ast, statements: [] }, metadata: { tree: ast } }),
    });
  }
  treeToPrint = toPrint;
  const { metadata, script } = library.transform(source);
  return { tree: metadata.tree as Script, printed: script };
}

function problemOf(error: unknown, source: string): SyntaxProblem {
  const { message, token } = error as { message: string; token?: { type: string; value: string; line: number } };
  const line = (error as { line?: number }).line || 1;
  const quote = /matching [`'](.)'$/.exec(message)?.[1];
  if (quote) return { kind: 'quote', quote, line };
  if (!token || message.includes('bad substitution'))
    return { kind: 'other', message: message.replace(/^(Parse error at \d+:\d+|line \d+): /, ''), line };
  if (token.type === 'NEWLINE' || (token.type === 'EOF' && message.includes('redirection')))
    return { kind: 'token', token: 'newline', line };
  if (token.type === 'EOF') return { kind: 'end', line: source.trimEnd().split('\n').length + 1 };
  return { kind: 'token', token: token.value, line };
}

const isEmpty = (command: Command): boolean =>
  command.type === 'SimpleCommand' && !command.name && !command.assignments.length && !command.redirections.length;

/** Finds what the parser lets through: stray tokens, missing commands and open here-documents. */
function inspect(node: unknown, source: string, parsed: Parsed): void {
  if (Array.isArray(node)) return node.forEach((item) => inspect(item, source, parsed));
  if (!isObject(node) || parsed.problem) return;
  if (node.type === 'HereDoc' && node.terminated === false) parsed.openHereDocument = node.delimiter as string;
  if (node.type === 'Statement') {
    const { deferredError, pipelines, sourceText = '' } = node as unknown as Statement;
    const missing = pipelines.flatMap((pipeline) => (pipeline.timed ? [] : pipeline.commands)).find(isEmpty);
    const lines = source.trimEnd().split('\n');
    if (deferredError) {
      const line = lines.findLastIndex((text) => text.includes(deferredError.token)) + 1;
      parsed.problem = { kind: 'token', token: deferredError.token, line };
    } else if (missing && (missing.line ?? 0) >= lines.length && ENDS_WITH_OPERATOR.test(source)) {
      parsed.problem = { kind: 'end', line: lines.length + 1 };
    } else if (missing && sourceText !== '!') {
      const token = /(?:\||&&)\s+(\|\||&&|[|&;)])/.exec(source)?.[1] ?? ';';
      parsed.problem = { kind: 'token', token, line: missing.line ?? 1 };
    }
  }
  for (const value of Object.values(node)) if (typeof value === 'object') inspect(value, source, parsed);
}

function parseWhole(source: string): Parsed {
  try {
    const parsed: Parsed = { statements: parseAroundStrayDollars(source, (text) => transform(text).tree.statements) };
    inspect(parsed.statements, source, parsed);
    return parsed.problem ? { statements: [], problem: parsed.problem } : parsed;
  } catch (error) {
    return { statements: [], problem: problemOf(error, source) };
  }
}

function statementsBefore(problem: SyntaxProblem, source: string): Statement[] {
  const lines = source.split('\n').slice(0, problem.line - 1);
  const retries = source.length > CACHE.longestSource ? 1 : MAX_RETRIES;
  for (let count = lines.length; count > Math.max(0, lines.length - retries); count--) {
    const start = parseWhole(lines.slice(0, count).join('\n'));
    if (!start.problem && start.openHereDocument === undefined) return start.statements;
  }
  return [];
}

export function parse(source: string): Parsed {
  let parsed = cache.get(source);
  if (parsed) return parsed;
  parsed = parseWhole(source);
  if (parsed.problem) parsed.statements = statementsBefore(parsed.problem, source);
  if (cache.size >= CACHE.entries) cache.clear();
  if (source.length <= CACHE.longestSource) cache.set(source, parsed);
  return parsed;
}

/** False where an interactive shell would ask for another line. */
export function isComplete(source: string): boolean {
  const { problem, openHereDocument } = parse(source);
  if (problem) return problem.kind !== 'end' && problem.kind !== 'quote';
  const lastLine = /[^\n]*\\\n?$/.exec(source.slice(-1000))?.[0].trimEnd() ?? '';
  const isContinued = /(?<!\\)(\\\\)*\\$/.test(lastLine) && !/(^|\s)#[^'"]*$/.test(lastLine);
  return openHereDocument === undefined && !isContinued;
}

/** The one simple or compound command that `source` holds. */
export function parseCommand(source: string): Command | undefined {
  return parse(source).statements[0]?.pipelines[0]?.commands[0];
}

/** Reads text as a here-document is read: only `$`, backquotes and backslashes are special. */
export function parseText(text: string): Word | undefined {
  const target = parseCommand(`<<END_OF_TEXT\n${text}\nEND_OF_TEXT`)?.redirections[0]?.target;
  return target?.type === 'HereDoc' ? target.content : undefined;
}

export function printCommand(command: Command | FunctionDefinition): string {
  const pipelines: Statement['pipelines'] = [{ type: 'Pipeline', commands: [command], negated: false }];
  const statement: Statement = { type: 'Statement', pipelines, operators: [], background: false };
  return transform('', { type: 'Script', statements: [statement] }).printed;
}
