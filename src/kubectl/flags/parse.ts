import { quote } from '../../cluster/go-format';
import type { Flags } from '../command';
import { DurationError, parseDuration } from './duration';
import { valueWhenAlone, type FlagSpec } from './specs';

export class FlagError extends Error {}

const TRUE = ['1', 't', 'T', 'true', 'TRUE', 'True'];
const FALSE = ['0', 'f', 'F', 'false', 'FALSE', 'False'];

function parseInteger(text: string, bits: number): string {
  const failure = (reason: string): FlagError => new FlagError(`strconv.ParseInt: parsing ${quote(text)}: ${reason}`);
  const [, sign, digits] =
    /^([-+]?)(0x(?:_?[\da-f])+|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/i.exec(text) ?? [];
  if (digits === undefined) throw failure('invalid syntax');
  const value = BigInt(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  if (BigInt.asIntN(bits, value) !== value) throw failure('value out of range');
  return String(value);
}

/** One line of CSV, which is how a list flag reads its value. */
function splitList(text: string): string[] {
  if (text === '') return [];
  const fields: string[] = [];
  const field = /"((?:[^"]|"")*)"|[^",]*/y;
  for (let at = 0; at <= text.length; at = field.lastIndex + 1) {
    field.lastIndex = at;
    const [whole, quoted] = field.exec(text)!;
    const next = text[field.lastIndex];
    if (next !== undefined && next !== ',') {
      const strayQuote = quoted === undefined && whole !== '';
      const column = strayQuote ? field.lastIndex + 1 : whole === '' ? text.length + 1 : field.lastIndex;
      const problem = strayQuote ? 'bare " in non-quoted-field' : 'extraneous or missing " in quoted-field';
      throw new FlagError(`parse error on line 1, column ${column}: ${problem}`);
    }
    fields.push(quoted?.replaceAll('""', '"') ?? whole);
  }
  return fields;
}

function canonical(flag: FlagSpec, text: string): string[] {
  switch (flag.type) {
    case 'bool':
      if (TRUE.includes(text) || FALSE.includes(text)) return [String(TRUE.includes(text))];
      throw new FlagError(`strconv.ParseBool: parsing ${quote(text)}: invalid syntax`);
    case 'int':
    case 'int32':
      return [parseInteger(text, flag.type === 'int' ? 64 : 32)];
    case 'duration':
      parseDuration(text);
      return [text];
    case 'slice':
      return splitList(text);
    default:
      return [text];
  }
}

/** A command line, parsed as pflag does. A flag that the command lacks reads as empty, false or zero. */
export class ParsedFlags implements Flags {
  args: string[] = [];
  argsBeforeDash = -1;
  private readonly typed: [name: string, value: string][] = [];
  private readonly values = new Map<string, string[]>();

  /** Throws `FlagError`. */
  constructor(
    private readonly specs: readonly FlagSpec[],
    words: readonly string[],
  ) {
    const rest = words.toReversed();
    for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
      if (word === '--') {
        this.argsBeforeDash = this.args.length;
        this.args = this.args.concat(rest.reverse());
        break;
      }
      if (word.startsWith('--')) this.readLong(word, rest);
      else if (word.startsWith('-') && word !== '-') this.readShorthands(word.slice(1), rest);
      else this.args.push(word);
    }
  }

  string(name: string): string {
    return this.values.get(name)?.join(',') ?? this.specs.find((flag) => flag.name === name)?.default ?? '';
  }

  bool(name: string): boolean {
    return this.string(name) === 'true';
  }

  int(name: string): number {
    return Number(this.string(name));
  }

  duration(name: string): number {
    return parseDuration(this.string(name) || '0');
  }

  list(name: string): string[] {
    return this.values.get(name) ?? splitList(this.string(name));
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  given(): [name: string, value: string][] {
    return this.typed;
  }

  private readLong(word: string, rest: string[]): void {
    if (word[2] === '-' || word[2] === '=') throw new FlagError(`bad flag syntax: ${word}`);
    const equals = word.indexOf('=');
    const name = word.slice(2, equals < 0 ? undefined : equals);
    const flag = this.specs.find((spec) => spec.name === name.replaceAll('_', '-'));
    if (!flag) throw new FlagError(`unknown flag: --${name}`);
    const value = equals < 0 ? (valueWhenAlone(flag) ?? rest.pop()) : word.slice(equals + 1);
    if (value === undefined) throw new FlagError(`flag needs an argument: ${word}`);
    this.set(flag, value);
  }

  private readShorthands(letters: string, rest: string[]): void {
    for (; letters !== ''; letters = letters.slice(1)) {
      // Go sees bytes, so a pasted dash or accent is reported by its first one.
      const letter = String.fromCharCode(new TextEncoder().encode(letters.slice(0, 2))[0]!);
      const flag = this.specs.find((spec) => spec.shorthand === letter);
      if (!flag) throw new FlagError(`unknown shorthand flag: '${letter}' in -${letters}`);
      if (letters.length > 2 && letters[1] === '=') return this.set(flag, letters.slice(2));
      const alone = valueWhenAlone(flag);
      if (alone === undefined) {
        const value = letters.slice(1) || rest.pop();
        if (value === undefined) throw new FlagError(`flag needs an argument: '${letter}' in -${letters}`);
        return this.set(flag, value);
      }
      this.set(flag, alone);
    }
  }

  private set(flag: FlagSpec, text: string): void {
    const earlier = flag.type === 'slice' || flag.type === 'array' ? (this.values.get(flag.name) ?? []) : [];
    this.typed.push([flag.name, text]);
    try {
      this.values.set(flag.name, [...earlier, ...canonical(flag, text)]);
    } catch (error) {
      if (!(error instanceof FlagError || error instanceof DurationError)) throw error;
      const names = `${flag.shorthand ? `-${flag.shorthand}, ` : ''}--${flag.name}`;
      throw new FlagError(`invalid argument ${quote(text)} for "${names}" flag: ${error.message}`);
    }
  }
}
