import { byText } from '../../base/json';
import { CommandError, notSimulated } from '../errors';
import { SHORT_OPTIONS, type Builtin, type Shell } from '../shell/shell';
import { joinLines, quoteIfNeeded } from '../text/escapes';
import { parseOptions } from '../text/options';

const LONG_OPTIONS = [...SHORT_OPTIONS.values(), 'pipefail'].sort();
/** Aliases are always expanded here, so asking for that changes nothing. */
const SHELL_OPTIONS = ['expand_aliases', 'nullglob'];

function toggle(shell: Shell, option: string, on: boolean): void {
  if (on) shell.options.add(option);
  else shell.options.delete(option);
}

function setLong(shell: Shell, name: string | undefined, on: boolean): void {
  const row = (option: string): string => `${option.padEnd(15)}\t${shell.options.has(option) ? 'on' : 'off'}`;
  if (name === undefined) shell.print(joinLines(LONG_OPTIONS.map(row)));
  else if (name === 'pipefail' && shell.dialect === 'dash') throw new CommandError('Illegal option -o pipefail', 2);
  else if (LONG_OPTIONS.includes(name)) toggle(shell, name, on);
  else throw notSimulated(`the option ${name}`);
}

/** Applies options such as `-eu` and `-o pipefail`. Gives the operands, if any, and which of the `extra` letters came. */
export function setOptions(shell: Shell, args: string[], extra = ''): { operands?: string[]; letters: Set<string> } {
  const letters = new Set<string>();
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    if (arg === '--' || arg === '-') return { operands: args.slice(index + 1), letters };
    if (!/^[-+]./.test(arg)) return { operands: args.slice(index), letters };
    if (arg.startsWith('--')) throw notSimulated(`the option ${arg}`);
    for (const letter of arg.slice(1)) {
      const option = SHORT_OPTIONS.get(letter);
      if (letter === 'o') setLong(shell, args[++index], arg.startsWith('-'));
      else if (option) toggle(shell, option, arg.startsWith('-'));
      else if (extra.includes(letter)) letters.add(letter);
      else throw notSimulated(`the option -${letter}`);
    }
  }
  return { letters };
}

const getopts: Builtin = (shell, [letters = '', name = 'opt', ...given]) => {
  const args = given.length > 0 ? given : shell.args;
  let index = Number(shell.variables.get('OPTIND')) || 1;
  const arg = args[index - 1] ?? '';
  if (!/^-./.test(arg) || arg === '--') {
    shell.assign('OPTIND', String(index + Number(arg === '--')));
    shell.assign(name, '?');
    return 1;
  }
  const letter = arg.charAt(++shell.optionOffset);
  const rest = arg.slice(shell.optionOffset + 1);
  const takesValue = letters.includes(`${letter}:`);
  let value = takesValue ? rest || args[index++] : undefined;
  if (takesValue || !rest) [index, shell.optionOffset] = [index + 1, 0];
  const isKnown = letter !== ':' && letters.includes(letter);
  const isSilent = letters.startsWith(':');
  const hasFailed = !isKnown || (takesValue && value === undefined);
  if (hasFailed && isSilent) value = letter;
  else if (hasFailed)
    shell.printError(`${shell.name}: ${isKnown ? 'option requires an argument' : 'illegal option'} -- ${letter}\n`);
  shell.assign(name, !hasFailed ? letter : isKnown && isSilent ? ':' : '?');
  shell.variables.replace('OPTARG', value === undefined ? undefined : { value });
  shell.assign('OPTIND', String(index));
  return 0;
};

export const OPTION_BUILTINS: Record<string, Builtin> = {
  getopts,
  set: (shell, args) => {
    shell.args = setOptions(shell, args, 'E').operands ?? shell.args;
    if (args.length > 0) return 0;
    const names = shell.variables.entries().map(([name]) => name);
    shell.print(joinLines(names.sort(byText).map((name) => `${name}=${quoteIfNeeded(shell.lookUp(name) ?? '')}`)));
    return 0;
  },
  shopt: (shell, args) => {
    const { flags, operands } = parseOptions(args, 'su');
    if (flags.size === 0) throw notSimulated('listing options');
    for (const name of operands) {
      if (!SHELL_OPTIONS.includes(name)) throw notSimulated(name);
      toggle(shell, name, flags.has('s'));
    }
    return 0;
  },
};
