import { byText, isObject } from '../base/json';

const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\f': 'f',
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\v': 'v',
};
const UNESCAPES = new Map(Object.entries(ESCAPES).map(([character, letter]) => [letter, character]));

function hex(code: number, width: number): string {
  return code.toString(16).padStart(width, '0');
}

/** Go's `%q`. */
export function quote(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const code = character.codePointAt(0)!;
    if (character === '"' || character === '\\') return `\\${character}`;
    if (code < 0x80) return `\\${ESCAPES[character] ?? `x${hex(code, 2)}`}`;
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
  return `"${escaped}"`;
}

/** The value of a Go string literal in single or double quotes, or undefined if an escape is bad. */
export function unquote(literal: string): string | undefined {
  let valid = true;
  const escape = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-3][0-7]{2}|.?)/gs;
  const text = literal.slice(1, -1).replace(escape, (_, body: string) => {
    if (body.length > 1)
      return String.fromCodePoint(/^\d/.test(body) ? parseInt(body, 8) : parseInt(body.slice(1), 16));
    const character = body === '\\' || body === literal[0] ? body : UNESCAPES.get(body);
    valid &&= character !== undefined;
    return character ?? '';
  });
  return valid ? text : undefined;
}

/** Go's `%#U`: `U+0021 '!'`. */
export function describeRune(character: string): string {
  const code = `U+${hex(character.codePointAt(0)!, 4).toUpperCase()}`;
  return /[\p{L}\p{M}\p{N}\p{P}\p{S} ]/u.test(character) ? `${code} '${character}'` : code;
}

/** A map's entries in the order that Go prints them. */
export function sortedEntries<V>(record: Readonly<Record<string, V>> | undefined): [string, V][] {
  return Object.entries(record ?? {})
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => byText(a, b));
}

/** Go's `%v`: `map[app:agent]`, `[a b]`. */
export function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(' ')}]`;
  if (isObject(value))
    return `map[${sortedEntries(value)
      .map(([k, v]) => `${k}:${formatValue(v)}`)
      .join(' ')}]`;
  return value == null ? '<nil>' : `${value as string | number | boolean}`;
}

/** The type that Go gives a decoded JSON value. */
export function goType(value: unknown): string {
  if (Array.isArray(value)) return '[]interface {}';
  if (isObject(value)) return 'map[string]interface {}';
  if (typeof value === 'number') return Number.isInteger(value) ? 'int64' : 'float64';
  return typeof value === 'string' ? 'string' : typeof value === 'boolean' ? 'bool' : 'interface {}';
}

/** Go's `%#v`. */
export function formatGoSyntax(value: unknown): string {
  if (Array.isArray(value)) return `${goType(value)}{${value.map(formatGoSyntax).join(', ')}}`;
  if (isObject(value))
    return `${goType(value)}{${sortedEntries(value)
      .map(([k, v]) => `${quote(k)}:${formatGoSyntax(v)}`)
      .join(', ')}}`;
  return value == null ? 'interface {}(nil)' : typeof value === 'string' ? quote(value) : formatValue(value);
}

export function escapeJsonHtml(json: string): string {
  return json.replace(/[<>&\u2028\u2029]/g, (character) => `\\u${hex(character.charCodeAt(0), 4)}`);
}

/** JSON as Go writes a map: keys sorted, and `<`, `>` and `&` escaped. */
export function toJson(value: unknown, indent = 0): string {
  const step = ' '.repeat(indent);
  const colon = indent ? ': ' : ':';
  // JSON.stringify would put keys that look like numbers first.
  const write = (item: unknown, outer: string): string => {
    const inner = outer + step;
    const wrap = (open: string, parts: string[], close: string): string =>
      parts.length > 0 ? `${open}${inner}${parts.join(`,${inner}`)}${outer}${close}` : open + close;
    if (Array.isArray(item))
      return wrap(
        '[',
        item.map((element) => write(element, inner)),
        ']',
      );
    if (!isObject(item)) return JSON.stringify(item ?? null);
    return wrap(
      '{',
      sortedEntries(item).map(([k, v]) => JSON.stringify(k) + colon + write(v, inner)),
      '}',
    );
  };
  return escapeJsonHtml(write(value, indent ? '\n' : ''));
}

/** Several errors as one. */
export function aggregate(messages: string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length === 1 ? distinct.join('') : `[${distinct.join(', ')}]`;
}
