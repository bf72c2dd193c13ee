import { CommandError } from '../errors';
import { resolvePath } from '../paths';
import type { FileEntry, FileSystem, Machine } from '../types';

export interface TestContext {
  fs: FileSystem;
  cwd: string;
  flavor: Machine['flavor'];
  isTerminal(fd: number): boolean;
  isSet(name: string): boolean;
}

export const compareIntegers = new Map<string, (a: bigint, b: bigint) => boolean>([
  ['-eq', (a, b) => a === b],
  ['-ne', (a, b) => a !== b],
  ['-lt', (a, b) => a < b],
  ['-le', (a, b) => a <= b],
  ['-gt', (a, b) => a > b],
  ['-ge', (a, b) => a >= b],
]);

const isUnary = (word = ''): boolean => /^-[bcdefghknprstuvwxzGLNOS]$/.test(word);
const isBinary = (word = ''): boolean => /^(==?|!=|<|>|-(eq|ne|lt|le|gt|ge|nt|ot|ef))$/.test(word);

function entryAt({ fs, cwd }: TestContext, path: string, options?: { follow: false }): FileEntry | undefined {
  return path ? fs.stat(resolvePath(cwd, path), options) : undefined;
}

export function testUnary(context: TestContext, operator: string, operand: string): boolean {
  if (operator === '-n' || operator === '-z') return (operand === '') === (operator === '-z');
  if (operator === '-t') return context.isTerminal(Number(operand));
  if (operator === '-v') return context.isSet(operand);
  if (operator === '-L' || operator === '-h') return entryAt(context, operand, { follow: false })?.type === 'link';
  if (operand === '/dev/null') return /[aecrw]/.test(operator);
  const entry = entryAt(context, operand);
  if (!entry) return false;
  if (operator === '-f' || operator === '-d') return entry.type === (operator === '-f' ? 'file' : 'directory');
  if (operator === '-s') return entry.type !== 'file' || entry.text !== '';
  if (operator === '-x') return (entry.mode & 0o111) !== 0;
  return operator === '-w' ? (entry.mode & 0o222) !== 0 : /[aerOG]/.test(operator);
}

function integerOf({ flavor }: TestContext, text: string): bigint {
  if (/^\s*[-+]?\d{1,19}\s*$/.test(text)) return BigInt(text);
  if (flavor === 'dash') throw new CommandError(`Illegal number: ${text}`, 2);
  throw new CommandError(`${text}: ${flavor === 'bash' ? 'integer expression expected' : 'bad number'}`, 2);
}

export function testBinary(context: TestContext, left: string, operator: string, right: string): boolean {
  const compare = compareIntegers.get(operator);
  if (compare) return compare(integerOf(context, left), integerOf(context, right));
  if (operator.endsWith('=')) return (left === right) !== (operator === '!=');
  if (!operator.startsWith('-')) return operator === '<' ? left < right : left > right;
  const [a, b] = [entryAt(context, left), entryAt(context, right)];
  if (operator === '-ef') return a !== undefined && a === b;
  const difference = (a?.modified ?? -1) - (b?.modified ?? -1);
  return operator === '-nt' ? difference > 0 : difference < 0;
}

/** `test` and `[`. Gives the exit code. */
export function test(context: TestContext, name: string, args: readonly string[]): number {
  const isBash = context.flavor === 'bash';
  const words = [...args];
  if (name === '[' && words.pop() !== ']') throw new CommandError(isBash ? "missing `]'" : 'missing ]', 2);
  const [first, second, count] = [words[0], words[1], words.length];
  const accept = (word: string): boolean => words[0] === word && words.shift() !== undefined;
  const take = (): string => words.shift() ?? '';
  const primary = (): boolean => {
    if (words.length >= 3 && isBinary(words[1])) return testBinary(context, take(), take(), take());
    if (words.length >= 2 && accept('!')) return !primary();
    if (words.length >= 3 && accept('(')) {
      const value = either();
      if (!accept(')')) throw new CommandError("`)' expected", 2);
      return value;
    }
    return words.length >= 2 && isUnary(words[0]) ? testUnary(context, take(), take()) : take() !== '';
  };
  const both = (): boolean => {
    const value = primary();
    return accept('-a') ? both() && value : value;
  };
  const either = (): boolean => {
    const value = both();
    return accept('-o') ? either() || value : value;
  };
  const value = either();
  if (words.length === 0) return Number(!value);
  if (context.flavor === 'busybox') throw new CommandError(`${words[0]}: unknown operand`, 2);
  if (!isBash) throw new CommandError(`${first}: unexpected operator`, 2);
  if (count > 3) throw new CommandError('too many arguments', 2);
  throw new CommandError(count === 2 ? `${first}: unary operator expected` : `${second}: binary operator expected`, 2);
}
