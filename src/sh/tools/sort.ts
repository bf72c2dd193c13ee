import { byText } from '../../base/json';
import { CommandError, notSimulated } from '../errors';
import { openOutput } from '../open';
import { taskOf } from '../task';
import { joinLines, splitLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import type { Program } from '../types';
import { argsOf, forEachOperand, openOperand, print } from './tool';

type Order = (a: string, b: string) => number;

const LINES_PER_COMMAND = 5;

const numberOf = (text: string): number => Number(/^\s*(-?\d*\.?\d+)/.exec(text)?.[1] ?? 0);
const suffixOf = (text: string): number =>
  ' KMGTP'.indexOf(/^\s*[\d.]+([kKMGTP])/.exec(text)?.[1]?.toUpperCase() ?? ' ');
const withPaddedNumbers = (text: string): string => text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));

function orderOf(letters: string): Order {
  if (letters.includes('n')) return (a, b) => numberOf(a) - numberOf(b);
  if (letters.includes('g')) return (a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0);
  if (letters.includes('h')) return (a, b) => suffixOf(a) - suffixOf(b) || numberOf(a) - numberOf(b);
  if (letters.includes('V')) return (a, b) => byText(withPaddedNumbers(a), withPaddedNumbers(b));
  return letters.includes('f') ? (a, b) => byText(a.toUpperCase(), b.toUpperCase()) : byText;
}

/** Reads a key such as `2,3nr`. Without a separator, each field begins with the blanks before it. */
function parseKey(
  key: string,
  separator: string | undefined,
  usual: string,
): { of(line: string): string; order: Order } {
  const match = /^([1-9]\d*)(?:\.(\d+))?([bfghnrV]*)(?:,(\d+)([bfghnrV]*))?$/.exec(key);
  if (!match) throw new CommandError(`invalid field specification '${key}'`, 2);
  const [, first, character = 1, early = '', last = Infinity, late = ''] = match;
  const letters = early + late || usual;
  const order = orderOf(letters);
  return {
    order: letters.includes('r') ? (a, b) => order(b, a) : order,
    of: (line) => {
      const fields = line.split(separator ?? /(?<=[^ \t])(?=[ \t])/).slice(Number(first) - 1, Number(last));
      const text = fields.join(separator ?? '');
      return (letters.includes('b') ? text.trimStart() : text).slice(Number(character) - 1);
    },
  };
}

/** Sorts as the C locale does. just-bash's `sort` would follow the browser's language. */
const sort: Program = async (proc) => {
  const long = {
    reverse: 'r',
    unique: 'u',
    key: 'k',
    'numeric-sort': 'n',
    'version-sort': 'V',
    'field-separator': 't',
  };
  const { flags, operands, all } = parseOptions(argsOf(proc), 'bfghk:no:rst:uV', { long });
  const specs = all.flatMap(([letter, value]) => (letter === 'k' ? value : []));
  const keys = (specs.length > 0 ? specs : ['1']).map((key) =>
    parseKey(key, flags.get('t'), [...flags.keys()].join('')),
  );
  let lines: string[] = [];
  const read = async (operand: string): Promise<unknown> =>
    (lines = lines.concat(splitLines(await openOperand(proc, operand).readAll())));
  if (await forEachOperand(proc, operands.length > 0 ? operands : ['-'], ['cannot read: %', '%'], read)) return 2;
  await taskOf(proc).spend(lines.length / LINES_PER_COMMAND);

  type Row = { line: string; values: string[] };
  const byKeys = (a: Row, b: Row): number =>
    keys.reduce((result, { order }, index) => result || order(a.values[index] ?? '', b.values[index] ?? ''), 0);
  const tieBreak = flags.has('s') || flags.has('u') ? 0 : flags.has('r') ? -1 : 1;
  const rows = lines
    .map((line) => ({ line, values: keys.map((key) => key.of(line)) }))
    .sort((a, b) => byKeys(a, b) || tieBreak * byText(a.line, b.line))
    .filter((row, index, sorted) => !flags.has('u') || index === 0 || byKeys(row, sorted[index - 1] as Row) !== 0);
  const path = flags.get('o');
  (path ? openOutput(proc.fs, proc.cwd, path, false) : proc.stdout).write(joinLines(rows.map(({ line }) => line)));
  return 0;
};

const uniq: Program = (proc) => {
  const long = { count: 'c', repeated: 'd', unique: 'u', 'ignore-case': 'i' };
  const { flags, operands } = parseOptions(argsOf(proc), 'cdiu', { long });
  if (operands.length > 1) throw notSimulated('an output file');
  const keyOf = (line: string): string => (flags.has('i') ? line.toLowerCase() : line);
  const mustCount = flags.has('c') || flags.has('d') || flags.has('u');
  return forEachOperand(proc, [operands[0] ?? '-'], ['%', "can't open '%'"], async (operand) => {
    const input = openOperand(proc, operand);
    let [first, count] = ['', 0];
    for (;;) {
      const line = (await input.readLine())?.replace(/\n?$/, '\n');
      if (line !== undefined && keyOf(line) === keyOf(first)) {
        count++;
        continue;
      }
      if (mustCount && count > 0 && !flags.has(count > 1 ? 'u' : 'd'))
        print(proc, flags.has('c') ? `${String(count).padStart(7)} ${first}` : first);
      if (line === undefined) return;
      if (!mustCount) print(proc, line);
      [first, count] = [line, 1];
    }
  });
};

export const SORT_TOOLS: Record<string, Program> = { sort, uniq };
