import { CommandError, FileError, notSimulated } from '../errors';
import { openInput } from '../open';
import { evaluateArithmetic } from '../shell/arithmetic';
import { testContext } from '../shell/condition';
import { Jump } from '../shell/control';
import { runSource } from '../shell/run';
import type { Builtin, Shell } from '../shell/shell';
import { runProgram, runReturnable } from '../shell/simple';
import { test } from '../text/test';

function numberOf(shell: Shell, text: string | undefined, usual: number): number {
  if (text === undefined) return usual;
  if (/^-?\d+$/.test(text)) return Number(text);
  throw new CommandError(
    shell.dialect === 'bash' ? `${text}: numeric argument required` : `Illegal number: ${text}`,
    2,
  );
}

const leaveLoop: Builtin = (shell, [count], name) => {
  if (shell.loopDepth > 0) throw new Jump(name as 'break' | 'continue', numberOf(shell, count, 1));
  if (shell.dialect !== 'bash' || shell.isSubshell) return 0;
  throw new CommandError("only meaningful in a `for', `while', or `until' loop", 0);
};

const source: Builtin = async (shell, [path, ...args], name) => {
  if (path === undefined) throw new CommandError('filename argument required', 2);
  let text: string;
  try {
    text = await (path === '/dev/stdin' ? shell.input() : openInput(shell.task.fs, shell.cwd, path)).readAll();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const isBash = shell.dialect === 'bash';
    shell.complain(`${isBash ? path : `${name}: can't open '${path}'`}: ${error.message}`);
    if (isBash || shell.isInteractive) return 1;
    throw new Jump('exit', 2);
  }
  shell.status = 0;
  await runReturnable(shell, args.length > 0 ? args : undefined, () => runSource(shell, text));
  return shell.status;
};

const exit: Builtin = (shell, [status]) => {
  throw new Jump('exit', numberOf(shell, status, shell.status) & 255);
};

const testBuiltin: Builtin = (shell, args, name) => test(testContext(shell), name, args);

const unsupported: Builtin = () => {
  throw notSimulated('this builtin');
};

export const FLOW_BUILTINS: Record<string, Builtin> = {
  ':': () => 0,
  true: () => 0,
  false: () => 1,
  test: testBuiltin,
  '[': testBuiltin,
  break: leaveLoop,
  continue: leaveLoop,
  source,
  '.': source,
  exit,
  logout: exit,
  return: (shell, [status]) => {
    if (shell.returnDepth === 0) throw new CommandError("can only `return' from a function or sourced script", 2);
    throw new Jump('return', numberOf(shell, status, shell.status) & 255);
  },
  shift: (shell, [text]) => {
    const count = numberOf(shell, text, 1);
    if (count < 0 || count > shell.args.length) return 1;
    shell.args = shell.args.slice(count);
    return 0;
  },
  eval: async (shell, args) => {
    const text = args.join(' ');
    if (!text.trim()) return 0;
    await shell.nested(() => runSource(shell, text));
    return shell.status;
  },
  exec: async (shell, args) => {
    const argv = args[0] === '--' ? args.slice(1) : args;
    if (argv.length === 0) return 0;
    await runProgram(shell, argv, true, 'exec: ');
    throw new Jump('exit', shell.status);
  },
  // The learner's machine has a help of its own, as a program.
  help: async (shell, args, name) => {
    if (!shell.task.machine.programs.has(name)) return unsupported(shell, args, name);
    await runProgram(shell, [name, ...args], false);
    return shell.status;
  },
  let: (shell, args) => Number(!args.map((text) => evaluateArithmetic(shell, text)).at(-1)),
  ...Object.fromEntries(
    [
      'bg',
      'bind',
      'compgen',
      'complete',
      'coproc',
      'dirs',
      'fc',
      'popd',
      'pushd',
      'select',
      'times',
      'ulimit',
      'umask',
    ].map((name) => [name, unsupported]),
  ),
};
