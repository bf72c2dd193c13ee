// just-bash's sed reads an address as a basic regular expression even with -E, so an extended one is respelt.

const BRACKETS = String.raw`\[\^?\]?(?:\[:\w+:\]|[^\]\n])*\]`;
const ADDRESS = String.raw`/(?<address>(?:\\.|${BRACKETS}|[^\\/[\n])*)/`;
const FIELD = String.raw`(?:\\[^]|(?!\k<delimiter>)[^\\])*\k<delimiter>`;
/** The commands whose arguments may hold a slash: `s` and `y`, then those that take the rest of a line, then labels. */
const COMMAND = String.raw`[sy](?<delimiter>.)${FIELD}${FIELD}[gpiImMe\d]*|[aicrRwW#](?:\\[^]|.)*|[btT:][^;\n]*`;

const PARTS = new RegExp(`${ADDRESS}|${COMMAND}`, 'g');
const OPERATORS = new RegExp(String.raw`${BRACKETS}|\\?(?<operator>[|+?(){}])|\\.|[$^]`, 'g');

/** The two dialects give a backslash before these operators opposite meanings. */
function asBasic(extended: string): string {
  return extended.replace(OPERATORS, (text, operator?: string) => {
    // Beside an alternation, just-bash takes an anchor for one only at the edge of a group.
    if (/^[$^]$/.test(text) && extended.includes('|')) return `\\(${text}\\)`;
    if (!operator) return text;
    return text === operator ? `\\${operator}` : operator;
  });
}

export function withBasicAddresses(script: string, args: string[]): string {
  if (!args.some((arg) => ['-E', '-r', '--regexp-extended'].includes(arg))) return script;
  return script.replace(PARTS, (text, address?: string) => (address === undefined ? text : `/${asBasic(address)}/`));
}
