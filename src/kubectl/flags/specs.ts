import generated from '../generated/commands.json';

export interface FlagSpec {
  name: string;
  shorthand?: string;
  /** A slice splits each value at commas, and an array does not. */
  type: 'string' | 'bool' | 'int' | 'int32' | 'duration' | 'slice' | 'array';
  default: string;
  /** The flag's value when it is given without `=`. A flag that has one never takes the next word as its value. */
  noValue?: string;
  required?: boolean;
  deprecated?: string;
}

/** A command of the real kubectl, whether or not the lab has it. The root's path is empty. */
export interface CommandSpec {
  path: string;
  aliases: string[];
  flags: FlagSpec[];
}

const SPECS = generated as CommandSpec[];
const HELP: FlagSpec = { name: 'help', shorthand: 'h', type: 'bool', default: 'false' };

export const ROOT = SPECS[0]!;

export function nameOf({ path }: CommandSpec): string {
  return path.slice(path.lastIndexOf(' ') + 1);
}

export function subcommandsOf(parent: CommandSpec): CommandSpec[] {
  return SPECS.filter((spec) => spec !== ROOT && spec.path === `${parent.path} ${nameOf(spec)}`.trimStart());
}

/** The command's own flags, and the global ones that they do not hide. */
export function flagsOf(spec: CommandSpec): FlagSpec[] {
  const global = ROOT.flags.filter(({ name }) => !spec.flags.some((flag) => flag.name === name));
  return [...spec.flags, ...global, HELP];
}

export function valueWhenAlone(flag: FlagSpec): string | undefined {
  return flag.type === 'bool' ? 'true' : flag.noValue;
}

/** The index of the first word that is neither a flag nor a flag's value. An unknown flag is taken to have a value. */
export function firstOperand(spec: CommandSpec, words: readonly string[]): number {
  const flags = flagsOf(spec).filter((flag) => flag !== HELP);
  for (let i = 0; i < words.length && words[i] !== '--'; i++) {
    const word = words[i]!;
    if (word !== '' && !word.startsWith('-')) return i;
    if (word.includes('=') || !(word.startsWith('--') || word.length === 2)) continue;
    const flag = flags.find(({ name, shorthand }) => word === `--${name}` || word === `-${shorthand}`);
    if (!flag || valueWhenAlone(flag) === undefined) i++;
  }
  return -1;
}

/** Walks down to the command that the words name, and gives the words that are left for it. */
export function findCommand(words: readonly string[], spec = ROOT): { spec: CommandSpec; words: string[] } {
  const at = firstOperand(spec, words);
  const word = words[at] ?? '';
  const child = subcommandsOf(spec).find((sub) => nameOf(sub) === word || sub.aliases.includes(word));
  return child ? findCommand(words.toSpliced(at, 1), child) : { spec, words: [...words] };
}
