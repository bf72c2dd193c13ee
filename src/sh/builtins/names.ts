import { LIMITS } from '../../base/limits';
import { CommandError, LimitError } from '../errors';
import { findProgram } from '../lookup';
import type { Builtin, Shell } from '../shell/shell';
import { runBuiltinOrProgram } from '../shell/simple';
import { joinLines, quoteAlways } from '../text/escapes';
import { parseOptions } from '../text/options';
import { isPlaceholder } from '../tools/tool';

const KEYWORDS = 'case do done elif else esac fi for function if in then time until while [[ ]] { } !'.split(' ');

/** What a name means to the shell: its kind, as `command -v` gives it, and as `type` does. */
function meaningOf(shell: Shell, name: string): [kind: string, short: string, long: string] | undefined {
  const [alias, definition] = [shell.aliases.get(name), shell.functions.get(name)];
  if (alias !== undefined) return ['alias', `alias ${name}=${quoteAlways(alias)}`, `aliased to \`${alias}'`];
  if (KEYWORDS.includes(name)) return ['keyword', name, 'a shell keyword'];
  if (definition) return ['function', name, `a function\n${definition.sourceText}`];
  if (shell.interpreter.builtins.has(name)) return ['builtin', name, 'a shell builtin'];
  const found = findProgram(shell.task.machine, name, shell.cwd, shell.variables.get('PATH'));
  return typeof found === 'object' && !isPlaceholder(found.program) ? ['file', found.path, found.path] : undefined;
}

function describeNames(shell: Shell, names: string[], form: 'kind' | 'short' | 'long'): number {
  let status = 0;
  for (const name of names) {
    const [kind, short, long] = meaningOf(shell, name) ?? [];
    if (kind) shell.print(`${{ kind, short, long: `${name} is ${long}` }[form]}\n`);
    else if (form === 'long') shell.complain(`type: ${name}: not found`);
    status ||= Number(!kind);
  }
  return status;
}

const command: Builtin = async (shell, args) => {
  const { flags, operands } = parseOptions(args, 'pvV', { ordered: true });
  if (flags.has('v') || flags.has('V')) return describeNames(shell, operands, flags.has('v') ? 'short' : 'long');
  if (operands.length === 0) return 0;
  await shell.nested(() => runBuiltinOrProgram(shell, operands));
  return shell.status;
};

const alias: Builtin = (shell, args) => {
  const { operands } = parseOptions(args, 'p', { ordered: true });
  let status = 0;
  for (const operand of operands.length > 0 ? operands : shell.aliases.keys().sort()) {
    const [, name = operand, value] = /^([^=]+)=(.*)$/s.exec(operand) ?? [];
    if (value !== undefined && shell.aliases.wouldExceed(LIMITS.shellCharacters, (text) => text.length, name, value))
      throw new LimitError(`${LIMITS.shellCharacters} characters in all aliases`);
    if (value !== undefined) shell.aliases.set(name, value);
    else if (shell.aliases.has(name)) describeNames(shell, [name], 'short');
    else {
      shell.complain(`alias: ${name}: not found`);
      status = 1;
    }
  }
  return status;
};

export const NAME_BUILTINS: Record<string, Builtin> = {
  alias,
  command,
  builtin: command,
  type: (shell, args) => {
    const { flags, operands } = parseOptions(args, 'aptP');
    return describeNames(
      shell,
      operands,
      flags.has('t') ? 'kind' : flags.has('p') || flags.has('P') ? 'short' : 'long',
    );
  },
  hash: (shell, args) => {
    const missing = parseOptions(args, 'r').operands.find((name) => !meaningOf(shell, name));
    if (missing) throw new CommandError(`${missing}: not found`);
    return 0;
  },
  unalias: (shell, args) => {
    const { flags, operands } = parseOptions(args, 'a');
    for (const name of flags.has('a') ? shell.aliases.keys() : operands)
      if (!shell.aliases.delete(name)) throw new CommandError(`${name}: not found`);
    return 0;
  },
  history: (shell, args) => {
    const { flags, operands } = parseOptions(args, 'c');
    if (flags.has('c')) shell.history = [];
    const lines = shell.history.map((text, index) => `${String(index + 1).padStart(5)}  ${text}`);
    shell.print(joinLines(lines.slice(-Number(operands[0] ?? Infinity))));
    return 0;
  },
};
