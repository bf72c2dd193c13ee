import { own } from '../../base/json';
import { CommandError, notSimulated } from '../errors';

export interface Options {
  /** The last value of each option by its letter; empty for one that takes none. */
  flags: Map<string, string>;
  /** Every option in order, for those that may be repeated. */
  all: [letter: string, value: string][];
  operands: string[];
}

export interface OptionSyntax {
  /** Long names, and the letters that they stand for. */
  long?: Record<string, string>;
  /** The first operand ends the options, as for a command that runs another. */
  ordered?: boolean;
}

/** Reads options as getopt does. In `letters`, a colon follows each one that takes a value. */
export function parseOptions(args: readonly string[], letters: string, syntax: OptionSyntax = {}): Options {
  const options: Options = { flags: new Map(), all: [], operands: [] };
  let index = 0;
  const take = (letter: string | undefined, spelling: string, attached: string | undefined): boolean => {
    if (!letter || letter === ':' || !letters.includes(letter)) throw notSimulated(`the option ${spelling}`);
    const takesValue = letters.includes(`${letter}:`);
    const value = takesValue ? (attached ?? args[++index]) : '';
    if (value === undefined) throw new CommandError(`option requires an argument -- '${letter}'`);
    options.flags.set(letter, value);
    options.all.push([letter, value]);
    return takesValue;
  };
  for (; index < args.length; index++) {
    const arg = args[index] as string;
    const isOperand = !/^-[^]/.test(arg);
    if (arg === '--' || (isOperand && syntax.ordered)) {
      options.operands = options.operands.concat(args.slice(isOperand ? index : index + 1));
      break;
    }
    if (isOperand) options.operands.push(arg);
    else if (arg.startsWith('--')) {
      const [, name = '', value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      take(own(syntax.long, name), `--${name}`, value);
    } else
      for (let at = 1; at < arg.length; at++) if (take(arg[at], `-${arg[at]}`, arg.slice(at + 1) || undefined)) break;
  }
  return options;
}
