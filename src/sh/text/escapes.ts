import { own } from '../../base/json';
import type { Machine } from '../types';

const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  E: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};
/** `echo` writes octal as `\0nnn`, and a format as `\nnn`. */
const ESCAPES = {
  echo: /(?:\\(?:0[0-7]{0,3}|x[\da-fA-F]{1,2}))+|\\(?:u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|c[^]*|[^])/g,
  format: /(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2}))+|\\(?:u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[^])/g,
};

/** `stopped` says that a `\c` cut the text short. */
export function interpretEscapes(source: string, style: 'echo' | 'format'): { text: string; stopped: boolean } {
  let stopped = false;
  const text = source.replace(ESCAPES[style], (escape) => {
    const letter = escape.charAt(1);
    if (/^\\(x.|[0-7])/.test(escape) && (style === 'format' || !/[1-7]/.test(letter))) {
      const codes = escape.split('\\').slice(1);
      const bytes = codes.map((code) => (code.startsWith('x') ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
      return new TextDecoder().decode(Uint8Array.from(bytes));
    }
    if (/^\\[uU]./.test(escape)) return String.fromCodePoint(Math.min(0x10ffff, parseInt(escape.slice(2), 16)));
    if (style === 'format') return letter === '"' || letter === "'" ? letter : (own(CONTROLS, letter) ?? escape);
    stopped ||= letter === 'c';
    return letter === 'c' ? '' : (own(CONTROLS, letter) ?? escape);
  });
  return { text, stopped };
}

export function echo(args: readonly string[], flavor: Machine['flavor']): string {
  const count = args.findIndex((arg) => !(flavor === 'dash' ? /^-n$/ : /^-[neE]+$/).test(arg));
  const letters = (count < 0 ? args : args.slice(0, count)).join('');
  const line = count < 0 ? '' : args.slice(count).join(' ');
  const interprets = flavor === 'dash' || letters.lastIndexOf('e') > letters.lastIndexOf('E');
  const { text, stopped } = interprets ? interpretEscapes(line, 'echo') : { text: line, stopped: false };
  return stopped || letters.includes('n') ? text : `${text}\n`;
}

export function quoteAlways(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function quoteIfNeeded(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : quoteAlways(text);
}

export function quoteWithBackslashes(text: string): string {
  return text.replace(/[\s!"#$&'()*,;<>?[\\\]^`{|}]/g, '\\$&') || "''";
}

/** Lines without their line ends. */
export function splitLines(text: string): string[] {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
