import { forEachChild, type ParsedScript, type ParseError, type SyntaxNode } from 'unbash';

export type SyntaxProblem = { line: number } & (
  | { kind: 'token'; token: string }
  | { kind: 'end' }
  | { kind: 'quote'; quote: string }
  | { kind: 'other'; message: string }
);

/** What closes each construct that unbash can report as unterminated. */
const CLOSERS = new Map([
  ['single quote', "'"],
  ['ANSI-C quote', "'"],
  ['double quote', '"'],
  ['backtick', '`'],
  ['command substitution', ')'],
  ['process substitution', ')'],
  ['extended glob', ')'],
  ['parameter expansion', '}'],
  ['array subscript', ']'],
]);
const TOKEN = /;;&?|;&|&&|\|[|&]|<<<|[<>]{2}|[<>]&|[;&|()<>\n]|[^\s;&|()<>]+/;
const NEXT_TOKEN = new RegExp(`^(?:[ \\t]|\\\\\\n)*(?:#.*)?(${TOKEN.source})`);
const LAST_TOKEN = new RegExp(`(?:${TOKEN.source})$`);
const LONGEST_TOKEN = 200;

/** Ends the reading of a script at its first problem. */
export class InvalidSyntax extends Error {
  constructor(readonly problem: SyntaxProblem) {
    super('invalid syntax');
  }
}

/** The token at `pos` as a shell names it in an error. */
function tokenAt(source: string, pos: number): string {
  return NEXT_TOKEN.exec(source.slice(pos))?.[1]?.trim() || 'newline';
}

/** Where the token that caused the error starts, or `end` if the script ended too early. */
function positionOf({ message, pos }: ParseError, source: string, end: number): number {
  // A missing keyword or bracket is reported after the token that stands in its place.
  if (message.startsWith("expected '") && pos < end)
    return pos - (LAST_TOKEN.exec(source.slice(Math.max(0, pos - LONGEST_TOKEN), pos))?.[0].length ?? 0);
  if (!message.startsWith('expected command')) return pos;
  // An empty group is reported at its opening bracket. The command could have been on any later line.
  const start = message.startsWith('expected command in') ? pos + 1 : pos;
  const gap = /(?:\s|#.*|\\\n|\\$)*/y;
  gap.lastIndex = start;
  return start + gap.exec(source)![0].length;
}

/** Restates one of unbash's errors in the terms in which shells report them. */
function problemOf(message: string, pos: number, source: string, line: number): SyntaxProblem {
  const quote = CLOSERS.get(message.replace('unterminated ', ''));
  if (quote) return { kind: 'quote', quote, line };
  if (/^(maximum|expected three)/.test(message)) return { kind: 'other', message: `syntax error: ${message}`, line };
  if (message.startsWith('unterminated') || (pos >= source.length && !/redirect target|word after/.test(message)))
    return { kind: 'end', line: source.trimEnd().split('\n').length + 1 };
  return { kind: 'token', token: tokenAt(source, pos), line };
}

/** unbash passes over the parenthesis in `name (word`, where only the `)` of a function may follow. */
function findStrayParentheses(node: SyntaxNode, source: string, errors: ParseError[]): void {
  if (node.type !== 'Command') {
    if (node.type !== 'Word' && !('script' in node))
      forEachChild(node, (child) => findStrayParentheses(child, source, errors));
  } else if (node.name && tokenAt(source, node.name.end) === '(')
    errors.push({ message: 'unexpected token', pos: source.indexOf('(', node.name.end) + 1 });
}

/** The first problem of a script, leaving aside the scripts in its substitutions. */
export function findProblem(
  script: ParsedScript,
  source: string,
  lineAt: (pos: number) => number,
): SyntaxProblem | undefined {
  const errors = (script.errors ?? []).map((error) => ({ ...error, pos: positionOf(error, source, script.end) }));
  findStrayParentheses(script, source, errors);
  const [first] = errors.sort((a, b) => a.pos - b.pos);
  return first && problemOf(first.message, first.pos, source, lineAt(first.pos));
}
