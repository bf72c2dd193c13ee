import { isObject } from '../../base/json';

/**
 * just-bash's arithmetic parser never returns from a `$` that starts no expansion, as in `$(( $ x ))`, nor from
 * `$(( $x` left open. It is shown an ordinary character in place of each such `$`.
 */
const STAND_IN = '\uf8fe';
const OPENS_ARITHMETIC = /\$?\(\(|\$\[|\$\{[^{}:[]*[:[]/;
const DOLLARS = /\$\{\$\}|\$\$|\\\$|\$\(\(|\$(?![\w{(*@#?!'-])/g;

/** The positions of the parentheses that nothing closes. */
function unclosed(source: string): Set<number> {
  const open: number[] = [];
  for (const { 0: bracket, index } of source.matchAll(/[()]/g))
    if (bracket === '(') open.push(index);
    else open.pop();
  return new Set(open);
}

function restore(value: unknown): unknown {
  if (typeof value === 'string') return value.replaceAll(STAND_IN, '$');
  if (Array.isArray(value)) return value.map(restore);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, restore(item)])) : value;
}

export function parseAroundStrayDollars<T>(source: string, parse: (source: string) => T): T {
  const opener = OPENS_ARITHMETIC.exec(source);
  if (!opener) return parse(source);
  const open = unclosed(source);
  const masked = source.replace(DOLLARS, (match, at: number) => {
    const isStray = match === '$((' ? open.has(at + 1) : match === '$' && at > opener.index;
    return isStray ? STAND_IN + match.slice(1) : match;
  });
  return restore(parse(masked)) as T;
}
