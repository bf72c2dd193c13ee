import { own } from '../../base/json';
import { checkLength, notSimulated } from '../errors';
import { interpretEscapes, quoteAlways } from '../text/escapes';
import type { Operation, Part, PartOf, Word } from '../syntax/ast';
import { ShellError } from './control';
import { fieldSeparators, type Context, type Piece } from './fields';
import { Pattern } from './pattern';
import type { Shell } from './shell';

type Expansion = PartOf<'ParameterExpansion'>;
type OperationOf<Type> = Extract<Operation, { type: Type }>;
type Kind = 'quoted' | 'expanded';

/** Expands the words inside `${…}`. The code that does so imports this file, so it passes itself in. */
export interface Expander {
  expandParts(shell: Shell, parts: Part[], context: Context, pieces: Piece[]): Promise<Piece[]>;
  expandText(shell: Shell, word: Word): Promise<string>;
  expandPattern(shell: Shell, word: Word): Promise<string>;
  expandArithmetic(shell: Shell, expression: string): Promise<bigint>;
  resolveReference(shell: Shell, reference: string): Promise<[name: string, key?: string]>;
}

/** What a parameter holds. A scalar has one item, or none if it is unset. */
interface Value {
  items: string[];
  list?: '@' | '*';
}

async function valueOf(shell: Shell, words: Expander, parameter: string): Promise<Value> {
  if (parameter === '@' || parameter === '*') return { items: shell.args, list: parameter };
  const [name, key] = parameter.endsWith(']') ? await words.resolveReference(shell, parameter) : [parameter];
  if (key === '@' || key === '*') return { items: Object.values(shell.elements(name)), list: key };
  const text = key === undefined ? shell.lookUp(name) : own(shell.elements(name), key);
  return { items: text === undefined ? [] : [text] };
}

function emit(shell: Shell, { items, list }: Value, kind: Kind, pieces: Piece[]): void {
  if (!list || (list === '*' && kind === 'quoted')) {
    pieces.push({ text: items.join(list && fieldSeparators(shell).slice(0, 1)), kind });
    return;
  }
  for (const [index, text] of items.entries()) {
    if (index > 0) pieces.push({ text: ' ', kind: 'break' });
    pieces.push({ text, kind });
  }
}

function remove(text: string, pattern: Pattern, { side, greedy }: OperationOf<'PatternRemoval'>): string {
  const isSuffix = side === 'suffix';
  const length = pattern.lengthsAt(text, isSuffix ? text.length : 0, isSuffix).at(greedy ? -1 : 0) ?? 0;
  return isSuffix ? text.slice(0, text.length - length) : text.slice(length);
}

function replace(text: string, pattern: Pattern, by: string, how: OperationOf<'PatternReplacement'>): string {
  if (how.anchor) {
    const atEnd = how.anchor === 'end';
    const length = pattern.lengthsAt(text, atEnd ? text.length : 0, atEnd).at(-1);
    if (length === undefined) return text;
    return atEnd ? text.slice(0, text.length - length) + by : by + text.slice(length);
  }
  let result = '';
  for (let start = 0; start < text.length;) {
    const length = pattern.lengthsAt(text, start).at(-1);
    if (length && !how.all) return result + by + text.slice(start + length);
    // A pattern that starts with a star and fails here fails everywhere after.
    if (!length && pattern.startsWithStar) return result + text.slice(start);
    checkLength((result += length ? by : text.charAt(start)).length, 'one word');
    start += length || 1;
  }
  return result;
}

function changeCase(text: string, direction: 'upper' | 'lower', all: boolean): string {
  const head = all ? text : text.slice(0, 1);
  return (direction === 'upper' ? head.toUpperCase() : head.toLowerCase()) + text.slice(head.length);
}

function transform(text: string, operator: string): string {
  if (operator === 'Q') return quoteAlways(text);
  if (operator === 'E') return interpretEscapes(text, 'format').text;
  if ('UuL'.includes(operator)) return changeCase(text, operator === 'L' ? 'lower' : 'upper', operator !== 'u');
  throw notSimulated(`\${...@${operator}}`);
}

async function slice(
  shell: Shell,
  words: Expander,
  name: string,
  value: Value,
  operation: OperationOf<'Substring'>,
): Promise<string[]> {
  const offset = Number(await words.expandArithmetic(shell, operation.offset));
  const length =
    operation.length !== undefined ? Number(await words.expandArithmetic(shell, operation.length)) : Infinity;
  const units = value.list
    ? [...(name.length === 1 ? [shell.name] : []), ...value.items]
    : Array.from(value.items[0] ?? '');
  const start = offset < 0 ? units.length + offset : offset;
  const taken = start < 0 ? [] : units.slice(start, length < 0 ? length : start + length);
  return value.list ? taken : [taken.join('')];
}

async function operate(
  shell: Shell,
  words: Expander,
  name: string,
  value: Value,
  operation: Operation,
): Promise<Value> {
  const each = (change: (text: string) => string): Value => {
    for (const text of value.items) shell.charge(text.length * 10);
    return { ...value, items: value.items.map(change) };
  };
  switch (operation.type) {
    case 'Length':
      return { items: [String((value.list ? value.items : Array.from(value.items[0] ?? '')).length)] };
    case 'Substring':
      return { ...value, items: await slice(shell, words, name, value, operation) };
    case 'PatternRemoval': {
      const pattern = new Pattern(await words.expandPattern(shell, operation.pattern));
      return each((text) => remove(text, pattern, operation));
    }
    case 'PatternReplacement': {
      const pattern = new Pattern(await words.expandPattern(shell, operation.pattern));
      const by = await words.expandText(shell, operation.replacement);
      return each((text) => replace(text, pattern, by, operation));
    }
    case 'CaseModification':
      return each((text) => changeCase(text, operation.direction, operation.all));
    case 'Transform':
      return each((text) => transform(text, operation.operator));
    case 'ArrayKeys':
      return { items: Object.keys(shell.elements(operation.array)), list: operation.star ? '*' : '@' };
    case 'VarNamePrefix': {
      const names = shell.variables.entries().flatMap(([key]) => (key.startsWith(operation.prefix) ? [key] : []));
      return { items: names.sort(), list: operation.star ? '*' : '@' };
    }
    default:
      throw badSubstitution(shell, name);
  }
}

function badSubstitution(shell: Shell, text: string): ShellError {
  if (shell.dialect === 'bash') return new ShellError(`\${${text}}: bad substitution`);
  return new ShellError(shell.dialect === 'dash' ? 'Bad substitution' : 'syntax error: bad substitution', true);
}

export async function expandParameter(
  shell: Shell,
  words: Expander,
  part: Expansion,
  kind: Kind,
  pieces: Piece[],
): Promise<void> {
  const { parameter, operation } = part;
  if (operation?.type === 'BadSubstitution') throw badSubstitution(shell, operation.text);
  const value = await valueOf(shell, words, parameter);
  if (part.indirect) {
    const target = { ...part, parameter: value.items[0] ?? '', indirect: false };
    if (!target.parameter) throw new ShellError(`${parameter}: invalid indirect expansion`);
    return expandParameter(shell, words, target, kind, pieces);
  }
  if (operation && 'checkEmpty' in operation) {
    const isMissing = operation.checkEmpty ? value.items.join(' ') === '' : value.items.length === 0;
    const usesWord = isMissing !== (operation.type === 'UseAlternative');
    if (!usesWord) return emit(shell, value, kind, pieces);
    if (operation.type === 'DefaultValue' || operation.type === 'UseAlternative') {
      pieces.push({ text: '', kind });
      await words.expandParts(shell, operation.word.parts, kind, pieces);
      return;
    }
    const text = await words.expandText(shell, operation.word);
    if (operation.type === 'ErrorIfUnset') {
      const usual = shell.dialect === 'bash' ? 'parameter null or not set' : 'parameter not set or null';
      throw new ShellError(`${parameter}: ${text || (operation.checkEmpty ? usual : 'parameter not set')}`, true);
    }
    const [name, key] = await words.resolveReference(shell, parameter);
    shell.assign(name, text, key);
    return emit(shell, { items: [text] }, kind, pieces);
  }
  const namesItself = operation?.type === 'ArrayKeys' || operation?.type === 'VarNamePrefix';
  if (value.items.length === 0 && !value.list && !namesItself && shell.options.has('nounset')) {
    const label = shell.dialect === 'bash' && /^\d/.test(parameter) ? `$${parameter}` : parameter;
    throw new ShellError(`${label}: ${shell.dialect === 'bash' ? 'unbound variable' : 'parameter not set'}`, true);
  }
  emit(shell, operation ? await operate(shell, words, parameter, value, operation) : value, kind, pieces);
}
