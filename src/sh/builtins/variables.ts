import { byText } from '../../base/json';
import { CommandError } from '../errors';
import { assignArray, assignText } from '../shell/assign';
import { ShellError } from '../shell/control';
import { resolveReference } from '../shell/expand';
import { parseCommand } from '../syntax/parse';
import type { Builtin, Shell } from '../shell/shell';
import { ARRAY_SOURCE } from '../shell/simple';
import { elementsOf, type Variable } from '../shell/variables';
import { joinLines } from '../text/escapes';
import { parseOptions } from '../text/options';

const doubleQuote = (text: string): string => `"${text.replace(/["\\$`]/g, '\\$&')}"`;

function describe(name: string, { value, associative, integer, readOnly, exported }: Variable): string {
  const kind = associative ? 'A' : typeof value === 'object' && 'a';
  const letters = [kind, integer && 'i', readOnly && 'r', exported && 'x'].filter(Boolean).join('') || '-';
  if (typeof value !== 'object')
    return `declare -${letters} ${name}${value === undefined ? '' : `=${doubleQuote(value)}`}`;
  const elements = Object.entries(value).map(([key, text]) => `[${key}]=${doubleQuote(text)}`);
  return `declare -${letters} ${name}=(${elements.join(' ')}${associative ? ' ' : ''})`;
}

function list(shell: Shell, flags: Map<string, string>, names: string[]): number {
  if (flags.has('f') || flags.has('F')) {
    const found = shell.functions.values().filter(({ name }) => names.length === 0 || names.includes(name));
    shell.print(joinLines(found.map((definition) => (flags.has('F') ? definition.name : definition.sourceText))));
    return Number(found.length < names.length);
  }
  const missing = names.find((name) => !shell.variables.find(name));
  if (missing) throw new CommandError(`${missing}: not found`);
  const shown = shell.variables
    .entries()
    .filter(([name]) => names.length === 0 || names.includes(name))
    .filter(([, { exported, readOnly }]) => (exported || !flags.has('x')) && (readOnly || !flags.has('r')))
    .sort(([a], [b]) => byText(a, b));
  shell.print(joinLines(shown.map(([name, variable]) => describe(name, variable))));
  return 0;
}

async function declareOne(shell: Shell, operand: string, flags: Map<string, string>, isLocal: boolean): Promise<void> {
  const { variables } = shell;
  const isArray = operand.startsWith(ARRAY_SOURCE);
  const source = isArray ? operand.slice(ARRAY_SOURCE.length) : operand;
  const [, name, subscript = '', append, text] = /^([A-Za-z_]\w*)(\[.*?\])?(?:(\+?)=(.*))?$/s.exec(source) ?? [];
  if (!name) throw new CommandError(`\`${source}': not a valid identifier`);
  if (isLocal) variables.hide(name);
  if (flags.has('a') || flags.has('A')) variables.update(name, { value: elementsOf(variables.find(name)) });
  if (flags.has('A')) variables.update(name, { associative: true });
  if (flags.has('i')) variables.update(name, { integer: true });
  const command = isArray ? parseCommand(source) : undefined;
  const words = command?.type === 'SimpleCommand' ? command.assignments[0]?.value : undefined;
  if (Array.isArray(words)) await assignArray(shell, name, words, Boolean(append));
  else if (text !== undefined) await assignText(shell, name + subscript, text, Boolean(append));
  if (flags.has('x')) variables.update(name, { exported: !flags.has('n') });
  if (flags.has('r')) variables.update(name, { readOnly: true });
}

/** `declare`, and the builtins that are `declare` with an option implied. */
const declare: Builtin = async (shell, args, builtin) => {
  const inFunction = shell.functionNames.length > 0;
  if (builtin === 'local' && !inFunction) throw new CommandError('can only be used in a function');
  const { flags, operands } = parseOptions(args, builtin === 'export' ? 'np' : 'aAfFgiprx', { ordered: true });
  const implied = builtin === 'export' ? 'x' : builtin === 'readonly' ? 'r' : undefined;
  if (implied) flags.set(implied, '');
  if (operands.length === 0 || ['p', 'f', 'F'].some((letter) => flags.has(letter))) return list(shell, flags, operands);
  let status = 0;
  for (const operand of operands) {
    try {
      await declareOne(shell, operand, flags, inFunction && !implied && !flags.has('g'));
    } catch (error) {
      if (error instanceof CommandError) shell.complain(`${builtin}: ${error.message}`);
      else if (error instanceof ShellError && !error.fatal) shell.complain(error.message);
      else throw error;
      status = 1;
    }
  }
  return status;
};

const unset: Builtin = async (shell, args) => {
  const { flags, operands } = parseOptions(args, 'fv', { ordered: true });
  for (const operand of operands) {
    const [name, key] = await resolveReference(shell, operand);
    const variable = flags.has('f') ? undefined : shell.variables.find(name);
    if (variable?.readOnly) throw new CommandError(`${name}: cannot unset: readonly variable`);
    if (!variable && !flags.has('v')) shell.functions.delete(name);
    else if (key === undefined || key === '@') shell.variables.replace(name, undefined);
    else {
      const kept = Object.entries(elementsOf(variable)).filter(([other]) => other !== key);
      shell.variables.update(name, { value: Object.fromEntries(kept) });
    }
  }
  return 0;
};

export const VARIABLE_BUILTINS: Record<string, Builtin> = {
  declare,
  typeset: declare,
  local: declare,
  export: declare,
  readonly: declare,
  unset,
};
