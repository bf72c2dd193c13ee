import { LIMITS } from '../../base/limits';
import { LimitError } from '../errors';
import { literal, type Part, type PartOf } from './ast';

type Item = PartOf<'BraceExpansion'>['items'][number];
type Range = Extract<Item, { type: 'Range' }>;

export function checkWordCount(count: number): void {
  if (count > LIMITS.shellWords) throw new LimitError(`${LIMITS.shellWords} words in one command`);
}

function expandRange({ start, end, step, startStr = '', endStr = '' }: Range): string[] {
  const valueOf = (bound: string | number): number => (typeof bound === 'string' ? bound.charCodeAt(0) : bound);
  const [from, to] = [valueOf(start), valueOf(end)];
  const stride = (Math.abs(step ?? 1) || 1) * (from <= to ? 1 : -1);
  const length = Math.floor((to - from) / stride) + 1;
  checkWordCount(length);
  const width = [startStr, endStr].some((text) => /^-?0\d/.test(text)) ? Math.max(startStr.length, endStr.length) : 0;
  return Array.from({ length }, (_, index) => from + index * stride).map((value) => {
    if (typeof start === 'string') return String.fromCharCode(value);
    return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0');
  });
}

/** The words that `a{b,c}` and `{1..3}` stand for. */
export function expandBraces(parts: Part[]): Part[][] {
  let words: Part[][] = [[]];
  for (const part of parts) {
    const choices =
      part.type === 'BraceExpansion'
        ? part.items.flatMap((item) =>
            item.type === 'Word' ? expandBraces(item.word.parts) : expandRange(item).map((text) => [literal(text)]),
          )
        : [[part]];
    checkWordCount(words.length * choices.length);
    words = words.flatMap((word) => choices.map((choice) => [...word, ...choice]));
  }
  return words;
}

/** The braces as they were typed, for the places and shells that do not expand them. */
export function spellBraces({ items }: PartOf<'BraceExpansion'>): Part[] {
  const spell = (item: Item): Part[] => {
    if (item.type === 'Word') return item.word.parts;
    const bounds = [item.startStr ?? item.start, item.endStr ?? item.end, item.step];
    return [literal(bounds.filter((bound) => bound !== undefined).join('..'))];
  };
  return [...items.flatMap((item, index) => [literal(index === 0 ? '{' : ','), ...spell(item)]), literal('}')];
}
