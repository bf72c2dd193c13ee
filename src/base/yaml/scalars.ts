import { own } from '../json';
import type { Cursor } from './cursor';

const ESCAPES: Record<string, string> = {
  '0': '\0',
  a: '\x07',
  b: '\b',
  t: '\t',
  '\t': '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
  e: '\x1b',
  ' ': ' ',
  '"': '"',
  "'": "'",
  '\\': '\\',
  N: '\x85',
  _: '\xa0',
  L: '\u2028',
  P: '\u2029',
};
const HEX_DIGITS: Record<string, number> = { x: 2, u: 4, U: 8 };

/** One line break between words reads as a space, and each further one as itself. */
function fold(breaks: string): string {
  return breaks === '\n' ? ' ' : breaks.replace(/^\n/, '');
}

/** The white space between two words. In a plain scalar, no tab may stand left of `indent`. */
function readGap(cursor: Cursor, indent: number): { blanks: string; breaks: string } {
  let blanks = '';
  let breaks = '';
  while (cursor.atBlank || cursor.atBreak) {
    if (cursor.atBreak) breaks += cursor.takeBreak();
    else if (breaks && cursor.column < indent && cursor.peek() === '\t')
      cursor.fail('found a tab character that violates indentation');
    else blanks += cursor.takeMatch(/ +|\t/y);
  }
  return { blanks, breaks };
}

/** An unquoted scalar, which runs on over every line that is indented to `indent`. */
export function readPlain(cursor: Cursor, indent: number, inFlow: boolean): { text: string; endedLine: boolean } {
  const atWordEnd = (): boolean =>
    cursor.endsWord() || (cursor.peek() === ':' && cursor.endsWord(1)) || (inFlow && ',?[]{}'.includes(cursor.peek()));
  let text = '';
  let gap = { blanks: '', breaks: '' };
  while (!cursor.atDocumentMarker && cursor.peek() !== '#' && !atWordEnd()) {
    text += gap.breaks ? fold(gap.breaks) : gap.blanks;
    while (!atWordEnd()) text += cursor.takeMatch(/[\w./-]+/y) || cursor.take();
    gap = readGap(cursor, indent);
    if (!inFlow && cursor.column < indent) break;
  }
  return { text, endedLine: gap.breaks !== '' };
}

export function readQuoted(cursor: Cursor): string {
  const openedAt = cursor.line;
  const quote = cursor.take();
  let text = '';
  for (;;) {
    if (cursor.atDocumentMarker) cursor.fail('found unexpected document indicator', openedAt);
    if (cursor.atEnd) cursor.fail('found unexpected end of stream', openedAt);
    if (cursor.atBlank || cursor.atBreak) {
      const gap = readGap(cursor, 0);
      text += gap.breaks ? fold(gap.breaks) : gap.blanks;
      continue;
    }
    const character = cursor.take();
    if (character === '\\' && quote === '"') text += readEscape(cursor);
    else if (character !== quote) text += character;
    else if (quote === "'" && cursor.peek() === "'") text += cursor.take();
    else return text;
  }
}

function readEscape(cursor: Cursor): string {
  if (cursor.atBreak) return readGap(cursor, 0).breaks.slice(1);
  const letter = cursor.take();
  const length = own(HEX_DIGITS, letter);
  if (!length) return own(ESCAPES, letter) ?? cursor.fail('found unknown escape character');
  const digits = cursor.take(length);
  if (digits.length < length || /[^\da-f]/i.test(digits)) cursor.fail('did not find expected hexdecimal number');
  const code = parseInt(digits, 16);
  if ((code >= 0xd800 && code <= 0xdfff) || code > 0x10ffff) cursor.fail('found invalid Unicode character escape code');
  return String.fromCodePoint(code);
}

/** A `|` or `>` block, inside a collection that is indented to `parentIndent`. */
export function readBlock(cursor: Cursor, parentIndent: number): string {
  const literal = cursor.take() === '|';
  const header = cursor.takeMatch(/[+-]\d?|\d[+-]?/y);
  if (header.includes('0')) cursor.fail('found an indentation indicator equal to 0');
  cursor.takeMatch(/[ \t]*/y);
  if (cursor.peek() === '#') cursor.takeRestOfLine();
  if (cursor.atBreak) cursor.takeBreak();
  else if (!cursor.atEnd) cursor.fail('did not find expected comment or line break');

  const stated = Number(header.replace(/[+-]/, ''));
  let indent = stated ? Math.max(parentIndent, 0) + stated : Infinity;
  let deepest = 0;
  const readEmptyLines = (): string => {
    for (let breaks = ''; ; breaks += cursor.takeBreak()) {
      while (cursor.column < indent && cursor.peek() === ' ') cursor.take();
      deepest = Math.max(deepest, cursor.column);
      if (cursor.column < indent && cursor.peek() === '\t')
        cursor.fail('found a tab character where an indentation space is expected');
      if (!cursor.atBreak) return breaks;
    }
  };

  let emptyLines = readEmptyLines();
  if (!stated) indent = Math.max(deepest, parentIndent + 1, 1);
  let text = '';
  let lineEnd = '';
  let wasIndented = false;
  while (cursor.column === indent && !cursor.atEnd) {
    const folds = !literal && !wasIndented && !cursor.atBlank;
    text += folds && lineEnd ? fold(lineEnd + emptyLines) : lineEnd + emptyLines;
    wasIndented = cursor.atBlank;
    text += cursor.takeRestOfLine();
    lineEnd = cursor.atBreak ? cursor.takeBreak() : '';
    emptyLines = readEmptyLines();
  }
  if (header.includes('-')) return text;
  return text + lineEnd + (header.includes('+') ? emptyLines : '');
}

/** What an unquoted scalar means in YAML 1.1: `yes` and `N` are booleans, and `0644` is octal. */
export function resolvePlain(text: string): string | number | boolean | null {
  if (/^(|~|null|Null|NULL)$/.test(text)) return null;
  if (/^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/.test(text)) return true;
  if (/^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/.test(text)) return false;
  if (/^\.(nan|NaN|NAN)$/.test(text)) return NaN;
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (!/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '').replace(/^[-+]/, '');
  const isNumber = /^(0x[\da-f]+|0o[0-7]+|0b[01]+|(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?)$/i.test(digits);
  const size = Number(/^0[0-7]+$/.test(digits) ? `0o${digits}` : digits);
  if (!isNumber || !Number.isFinite(size)) return text;
  return text.startsWith('-') && size ? -size : size;
}
