import { LIMITS } from '../../base/limits';
import { QueryError, unsupported } from './series';

/** The most ways in which a pattern, with its escapes and classes taken out, can try to match `length` characters. */
function waysToMatch(shape: string, length: number): number {
  const count = (pattern: RegExp): number => shape.match(pattern)?.length ?? 0;
  const choices = shape.split(/[()]/).reduce((product, part) => product * part.split('|').length, 1);
  // Outside a group, alternatives are tried one after another, so their repeats do not multiply.
  const branches = shape.includes('(') ? [shape] : shape.split('|');
  const repeats = Math.max(...branches.map((branch) => branch.match(/[*+{]/g)?.length ?? 0));
  let ways = choices * 2 ** count(/(?<![(*+}])\?/g);
  for (let repeat = 1; repeat <= repeats; repeat++) ways *= (length + repeat) / repeat;
  return ways;
}

function compile(source: string): RegExp {
  try {
    return new RegExp(`^(?:${source.replace(/^\(\?i\)/, '')})$`, source.startsWith('(?i)') ? 'si' : 's');
  } catch {
    throw new QueryError(`parse error: error parsing regexp: ${source}`);
  }
}

/** Prometheus never backtracks. JavaScript does, and nothing can interrupt it, so the worst case is paid for first. */
export function labelTest(source: string): (value: string) => boolean {
  const pattern = compile(source);
  const shape = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|^\(\?i\)/gs, 'a');
  if (/\)[*+{]/.test(shape)) throw unsupported('A repeated group in a regular expression');
  const known = new Map<string, boolean>();
  let steps = 0;
  return (value) => {
    if (!known.has(value)) {
      if ((steps += waysToMatch(shape, value.length)) > LIMITS.queryRegexSteps)
        throw new QueryError(
          `A regular expression may take ${LIMITS.queryRegexSteps} steps at most. Use fewer * and +.`,
        );
      known.set(value, pattern.test(value));
    }
    return known.get(value)!;
  };
}
