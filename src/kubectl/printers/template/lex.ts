import { describeRune } from '../../../cluster/go-format';

export class TemplateError extends Error {}

export interface Token {
  type: 'string' | 'number' | 'field' | 'variable' | 'word' | 'symbol';
  text: string;
  at: number;
  /** Whether it touches the token before it, as `.name` does in `$pod.name`. */
  attached: boolean;
}

/** A piece of plain text, or the tokens of one `{{…}}`. */
export type Chunk = string | { tokens: Token[]; at: number };

export function lineAndColumn(source: string, at: number): [line: number, column: number] {
  const lines = source.slice(0, at).split('\n');
  return [lines.length, lines.at(-1)!.length];
}

export function syntaxError(source: string, at: number, message: string): TemplateError {
  return new TemplateError(`template: output:${lineAndColumn(source, at)[0]}: ${message}`);
}

const PATTERNS: [Token['type'], RegExp][] = [
  ['string', /"(?:\\.|[^"\\\n])*"|`[^`]*`/y],
  ['number', /[-+]?(?:0[xX][\da-fA-F]+|\d*\.\d+|\d+)(?:[eE][-+]?\d+)?|'(?:\\.|[^'\\\n])+'/y],
  ['field', /\.[\p{L}\p{Nd}_]*/uy],
  ['variable', /\$[\p{L}\p{Nd}_]*/uy],
  ['word', /[\p{L}_][\p{L}\p{Nd}_]*/uy],
  ['symbol', /:=|[!#-&(-9;-_a-~]/y],
];
const UNFINISHED = new Map([
  ['"', 'unterminated quoted string'],
  ['`', 'unterminated raw quoted string'],
  ["'", 'unterminated character constant'],
  [':', 'expected :='],
]);

export function lex(source: string): Chunk[] {
  const chunks: Chunk[] = [];
  let at = 0;
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0];
    at += text?.length ?? 0;
    return text;
  };

  const token = (attached: boolean): Token => {
    const start = at;
    for (const [type, pattern] of PATTERNS) {
      const text = take(pattern);
      if (text === undefined) continue;
      const named = type === 'field' || type === 'variable' || type === 'word';
      if (named && !/^([\s.,|:()]|\}\}|$)/.test(source.slice(at, at + 2)))
        throw syntaxError(source, at, `bad character ${describeRune(source[at]!)}`);
      return { type, text, at: start, attached };
    }
    const next = source[at];
    if (next === undefined) throw syntaxError(source, at, 'unclosed action');
    throw syntaxError(source, at, UNFINISHED.get(next) ?? `unrecognized character in action: ${describeRune(next)}`);
  };

  while (at < source.length) {
    const open = source.indexOf('{{', at);
    const text = source.slice(at, open < 0 ? undefined : open);
    at += text.length;
    chunks.push(take(/\{\{-\s/y) ? text.trimEnd() : text);
    if (open < 0) break;
    at = Math.max(at, open + 2);
    const closes = (): boolean => take(/\s-\}\}\s*|\}\}/y) !== undefined;
    if (source.startsWith('/*', at)) {
      if (!take(/\/\*[^]*?\*\//y)) throw syntaxError(source, at, 'unclosed comment');
      if (!closes()) throw syntaxError(source, at, 'comment ends before closing delimiter');
      continue;
    }
    const tokens: Token[] = [];
    for (let attached = false; !closes();) {
      if (take(/\s/y)) attached = false;
      else {
        tokens.push(token(attached));
        attached = true;
      }
    }
    chunks.push({ tokens, at: open });
  }
  return chunks;
}
