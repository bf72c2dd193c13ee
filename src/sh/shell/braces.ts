import { LIMITS } from '../../base/limits';
import { LimitError } from '../errors';
import { literal, type Part, type PartOf } from '../syntax/ast';
import { spellItems } from '../syntax/unquoted';

type Braces = PartOf<'BraceList' | 'BraceRange'>;

export function checkWordCount(count: number): void {
  if (count > LIMITS.shellWords) throw new LimitError(`${LIMITS.shellWords} words in one command`);
}

export const isBraces = (part: Part): part is Braces => part.type === 'BraceList' || part.type === 'BraceRange';

function expandRange({ start, end, step = '1' }: PartOf<'BraceRange'>): string[] {
  const isLetters = Number.isNaN(Number(start));
  const valueOf = (bound: string): number => (isLetters ? bound.charCodeAt(0) : Number(bound));
  const [from, to] = [valueOf(start), valueOf(end)];
  const stride = (Math.abs(Number(step)) || 1) * (from <= to ? 1 : -1);
  const length = Math.floor((to - from) / stride) + 1;
  checkWordCount(length);
  const width = [start, end].some((text) => /^-?0\d/.test(text)) ? Math.max(start.length, end.length) : 0;
  return Array.from({ length }, (_, index) => from + index * stride).map((value) => {
    if (isLetters) return String.fromCharCode(value);
    return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0');
  });
}

function choicesOf(part: Part): Part[][] {
  if (part.type === 'BraceRange') return expandRange(part).map((text) => [literal(text)]);
  return part.type === 'BraceList' ? part.items.flatMap(expandBraces) : [[part]];
}

/** The words that `a{b,c}` and `{1..3}` stand for. */
export function expandBraces(parts: Part[]): Part[][] {
  let words: Part[][] = [[]];
  for (const part of parts) {
    const choices = choicesOf(part);
    checkWordCount(words.length * choices.length);
    words = words.flatMap((word) => choices.map((choice) => [...word, ...choice]));
  }
  return words;
}

/** The braces as they were typed, for the shells that do not expand them. */
export function spellBraces(part: Braces): Part[] {
  if (part.type === 'BraceList') return [...spellItems(part.items), literal('}')];
  return [literal(`{${[part.start, part.end, part.step].filter(Boolean).join('..')}}`)];
}
