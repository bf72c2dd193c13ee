/** Lines fold at the first space past this column. */
const WIDTH = 80;

/** Plain text that YAML 1.1 would read as something other than a string. */
const KEYWORD =
  /^(|~|null|Null|NULL|[yYnN]|yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$/;
const SPECIAL_FLOAT = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const RADIX_INTEGER = /^[-+]?0(x[\da-f]{1,16}|o[0-7]{1,21}|b[01]{1,64})$/i;
const BASE_60 = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.[\d_]*)?$/;
const TIMESTAMP =
  /^\d{4}-(0?[1-9]|1[0-2])-(0?[1-9]|[12]\d|3[01])([Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(\.\d+)?)?$/;

const UNPRINTABLE = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const INDICATOR = /^([ #,[\]{}&*!|>'"%@`]|[-?]( |$)|---|\.\.\.)|:( |$)| #| $/;
const ESCAPES: Record<string, string> = {
  '\0': '0',
  '\x07': 'a',
  '\b': 'b',
  '	': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '\x1B': 'e',
  '"': '"',
  '\\': '\\',
  '': 'N',
  '\u2028': 'L',
  '\u2029': 'P',
};

/** Where a string stands. A key has no position, and never folds. */
interface Position {
  indent: number;
  column: number;
}

function readsAsOtherType(text: string): boolean {
  if (!/^[-+.\d]/.test(text)) return KEYWORD.test(text);
  const digits = text.replaceAll('_', '');
  if (FLOAT.test(digits)) return Number.isFinite(Number(digits));
  return RADIX_INTEGER.test(digits) || [SPECIAL_FLOAT, BASE_60, TIMESTAMP].some((pattern) => pattern.test(text));
}

function escape(character: string): string {
  if (ESCAPES[character]) return `\\${ESCAPES[character]}`;
  if (!UNPRINTABLE.test(character)) return character;
  const code = character.codePointAt(0)!;
  const [letter, width] = code <= 0xff ? ['x', 2] : code <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).toUpperCase().padStart(width, '0')}`;
}

function folded(body: string, quote: string, position: Position | undefined): string {
  if (!position || position.column + quote.length + body.length <= WIDTH) return `${quote}${body}${quote}\n`;
  let lineStart = -position.column - quote.length;
  const text = body.replace(/ +/g, (spaces, at: number) => {
    const inside = at > 0 && at < body.length - 1;
    // Only double quotes can keep a run of spaces across a fold, by escaping the second.
    if (at - lineStart <= WIDTH || !inside || (spaces.length > 1 && quote !== '"')) return spaces;
    const kept = spaces.length > 1 ? '\\' : '';
    lineStart = at + 1 - position.indent - kept.length;
    return `\n${' '.repeat(position.indent)}${kept}${spaces.slice(1)}`;
  });
  return `${quote}${text}${quote}\n`;
}

function literal(text: string, indent: number): string {
  const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
  const lines = text.replace(/\n$/, '').split('\n');
  const body = lines.map((line) => `${line && ' '.repeat(indent)}${line}\n`).join('');
  return `|${/^[ \n]/.test(text) ? '2' : ''}${chomping}\n${body}`;
}

/** A string in the style that go-yaml picks for it, with a final newline. */
export function yamlString(text: string, position?: Position): string {
  const multiline = text.includes('\n');
  if (UNPRINTABLE.test(text) || (multiline ? / (\n|$)/.test(text) : readsAsOtherType(text)))
    return folded(Array.from(text, escape).join(''), '"', position);
  if (multiline) return literal(text, position?.indent ?? 0);
  return INDICATOR.test(text) ? folded(text.replaceAll("'", "''"), "'", position) : folded(text, '', position);
}
