import type { RE2JS } from 're2js';
import type { Json } from '../../../base/json';
import { notSimulated } from '../../errors';

/** Nothing can interrupt a match, so it takes an engine that never backtracks. It is large, and few filters need it. */
let engine: typeof RE2JS | undefined;

export async function loadRegexEngineFor(filter: string): Promise<void> {
  if (/test|capture|sub|matches/.test(filter)) engine ??= (await import('re2js')).RE2JS;
}

/** Undefined for a bad pattern. */
export function findMatches(text: string, source: string, flags: string): Json[] | undefined {
  let pattern: RE2JS;
  try {
    pattern = engine!.compile(source, flags.includes('i') ? engine!.CASE_INSENSITIVE : 0);
  } catch {
    if (/\(\?<?[=!]|\\[1-9]/.test(source)) throw notSimulated('looking ahead, behind or back in a regular expression');
    return undefined;
  }
  const [matcher, names] = [pattern.matcher(text), Object.keys(pattern.namedGroups())];
  const found: Json[] = [];
  while ((found.length === 0 || flags.includes('g')) && matcher.find()) {
    const string = matcher.group() ?? '';
    const captures = names.map((name) => ({ name, string: matcher.group(name) }));
    found.push({ offset: matcher.start(), length: string.length, string, captures });
  }
  return found;
}
