import { parse as parseWithUnbash } from 'unbash';
import type { Command, Statement, Word } from './ast';
import { ScriptReader } from './commands';
import { InvalidSyntax, type SyntaxProblem } from './problem';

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

const cache = new Map<string, Parsed>();

function parseWhole(text: string): Parsed {
  // With a final line end, an error at the last token can be told from an error at the end of the text.
  const source = /[\n\\]$/.test(text.slice(-1)) ? text : `${text}\n`;
  const reader = new ScriptReader(source);
  try {
    const statements = reader.script(parseWithUnbash(source));
    return { statements, openHereDocument: reader.hereDocuments.find(({ closing }) => !closing)?.delimiter?.value };
  } catch (error) {
    if (error instanceof InvalidSyntax) return { statements: [], problem: error.problem };
    if (!(error instanceof RangeError)) throw error;
    return { statements: [], problem: { kind: 'other', message: 'syntax error: nested too deeply', line: 1 } };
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
  return parseCommand(`<<END_OF_TEXT\n${text}\nEND_OF_TEXT`)?.redirections[0]?.target;
}
