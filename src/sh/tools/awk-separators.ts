// just-bash's awk takes every field separator as a pattern, where one character stands for itself. It also ignores
// `-v` for its own variables. Both are made up for by statements that are added to the program.

import { notSimulated } from '../errors';
import { nextAfter, tokensOf } from './awk-program';

/** `__FS` is what the program reads back, and `FS` the pattern for it. */
const SET_FS = 'function __setFS(s) { FS = length(s) == 1 && index(".|$^", s) ? "\\\\" s : s; __FS = s; return s }';
const OWN_VARIABLE = /^(FS|OFS|ORS|RS|OFMT|SUBSEP)=(.*)$/s;

/** The index of the token after the expression that starts at `from`. */
function endOfExpression(tokens: string[], from: number): number {
  let [at, depth] = [from, 0];
  for (; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (depth === 0 && /^[;\n},)\]#]/.test(token)) break;
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
  }
  return at;
}

/** Names the separator in each `split` that leaves it out, which would take the pattern for plain text. */
function withSplitSeparators(tokens: string[]): string[] {
  const ends = new Set(
    tokens.flatMap((token, index) => {
      if (token !== 'split') return [];
      const end = endOfExpression(tokens, endOfExpression(tokens, tokens.indexOf('(', index) + 1) + 1);
      return tokens[end] === ')' ? [end] : [];
    }),
  );
  return tokens.flatMap((token, index) => (ends.has(index) ? [',', 'FS', token] : [token]));
}

function throughSetFS(tokens: string[]): string {
  for (const [index, token] of tokens.entries()) {
    if (token !== 'FS') continue;
    const next = nextAfter(tokens, index);
    if (tokens[next] === '=' && tokens[next + 1] !== '=') {
      const end = endOfExpression(tokens, next + 1);
      tokens[end] = `)${tokens[end] ?? ''}`;
      tokens.fill('', index, next + 1)[index] = '__setFS(';
    } else tokens[index] = '__FS';
  }
  return tokens.join('');
}

/** A value of `-v` has the escapes of a string already, so only what would end the string needs one. */
function asString(value: string): string {
  const escaped = (text: string): string => (text.length > 1 ? text : JSON.stringify(text).slice(1, -1));
  return `"${value.replace(/\\[^]|["\n\\]/g, escaped)}"`;
}

/** The program with the separators that it and its arguments set. */
export function withSeparators(program: string, args: string[]): string {
  const assignments = args.flatMap((arg, index) => {
    const [, name, value = ''] = (args[index - 1] === '-v' && OWN_VARIABLE.exec(arg)) || [];
    return name ? [`${name} = ${asString(value)}`] : [];
  });
  const tokens = tokensOf(assignments.length > 0 ? `BEGIN { ${assignments.join('; ')} } ${program}` : program);
  if (tokens.includes('RS')) throw notSimulated('the variable RS');
  if (!tokens.includes('FS') && !args.includes('-F')) return tokens.join('');
  return `BEGIN { __setFS(FS) } ${throughSetFS(withSplitSeparators(tokens))}\n${SET_FS}`;
}
