// unbash leaves backslashes, tildes and braces in the text of a word. This file turns them into parts.
import { literal, quoted, type Part } from './ast';

const RANGE = /^(?:(-?\d+)\.\.(-?\d+)|([A-Za-z])\.\.([A-Za-z]))(?:\.\.(-?\d+))?$/;
/** Braces inside more than this many others are plain text. */
const MAX_BRACE_DEPTH = 100;

/** Joins neighbouring literals, and leaves out empty ones. */
export function joinLiterals(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (part.type === 'Literal' && last?.type === 'Literal')
      joined[joined.length - 1] = literal(last.value + part.value);
    else if (part.type !== 'Literal' || part.value) joined.push(part);
  }
  return joined;
}

/** Outside quotes, a backslash quotes the next character or joins two lines. */
export function readBackslashes(text: string): Part[] {
  return text.split(/\\([^])/u).map((piece, index) => {
    if (index % 2 === 0) return literal(piece);
    return piece === '\n' ? literal('') : quoted(piece);
  });
}

/** Finds `~` and `~user` at the start of a word, and in an assignment after `=` and `:` too. */
export function readTildes(parts: Part[], isAssignment: boolean): Part[] {
  return parts.flatMap((part, index): Part[] => {
    if (part.type !== 'Literal' || !part.value.includes('~')) return [part];
    const { value } = part;
    const found: Part[] = [];
    let taken = 0;
    for (const { 0: text, index: at } of value.matchAll(/~[\w.+-]*/g)) {
      const [before, after] = [value[at - 1], value[at + text.length]];
      const followsName = before === '=' && index === 0 && value.indexOf('=') === at - 1;
      const starts = (index === 0 && at === 0) || (isAssignment && (before === ':' || followsName));
      const ends = after === undefined ? index === parts.length - 1 : after === '/' || after === ':';
      if (!starts || !ends) continue;
      found.push(literal(value.slice(taken, at)), { type: 'TildeExpansion', user: text.slice(1) });
      taken = at + text.length;
    }
    return joinLiterals([...found, literal(value.slice(taken))]);
  });
}

/** A list's items as they were typed, after the opening brace and up to the closing one. */
export function spellItems(items: Part[][]): Part[] {
  return items.flatMap((item, index) => [literal(index === 0 ? '{' : ','), ...item]);
}

function closeBraces(items: Part[][]): Part[] {
  if (items.length > 1)
    return [{ type: 'BraceList', items: items.map((item) => readTildes(joinLiterals(item), false)) }];
  const inside = joinLiterals(items[0] ?? []);
  const [only, extra] = inside;
  const range = only?.type === 'Literal' && !extra && RANGE.exec(only.value);
  if (!range) return [literal('{'), ...inside, literal('}')];
  return [{ type: 'BraceRange', start: (range[1] ?? range[3])!, end: (range[2] ?? range[4])!, step: range[5] }];
}

/** Finds `{a,b}` and `{1..3}`. Any other brace stays as text. */
export function readBraces(parts: Part[]): Part[] {
  if (!parts.some((part) => part.type === 'Literal' && part.value.includes('{'))) return parts;
  const word: Part[] = [];
  /** For each brace that is still open, its items so far. */
  const open: Part[][][] = [];
  const append = (added: Part[]): void => {
    const item = open.at(-1)?.at(-1) ?? word;
    for (const part of added) item.push(part);
  };
  for (const part of parts) {
    if (part.type !== 'Literal') append([part]);
    else
      for (const text of part.value.split(/([{,}])/)) {
        if (text === '{' && open.length < MAX_BRACE_DEPTH) open.push([[]]);
        else if (text === ',' && open.length > 0) open.at(-1)!.push([]);
        else if (text === '}' && open.length > 0) append(closeBraces(open.pop()!));
        else append([literal(text)]);
      }
  }
  return joinLiterals([...word, ...open.flatMap(spellItems)]);
}
