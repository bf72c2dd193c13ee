import { CommandError, FileError } from '../errors';
import { findProgram, type LookupFailure } from '../lookup';
import { quoteIfNeeded } from '../text/escapes';
import { graftAlias } from './alias';
import { assignArray, assignText } from './assign';
import { plainText, type FunctionDefinition, type SimpleCommand } from '../syntax/ast';
import { Jump } from './control';
import { expandText, expandWords } from './expand';
import { withRedirections } from './redirect';
import type { Shell } from './shell';
import { awaitChild } from './subshell';

/** Builtins whose arguments are assignments, which are not split into fields. */
const DECLARATIONS = new Set(['export', 'local', 'declare', 'typeset', 'readonly']);

/** A builtin's arguments are strings, so `name=(a b)` reaches it as source text that starts with this character. */
export const ARRAY_SOURCE = '\0';

async function expandDeclaration(shell: Shell, command: SimpleCommand): Promise<string[]> {
  const argv = [plainText(command.name) ?? ''];
  for (const word of command.args) {
    if (word.assignment?.arraySource) argv.push(ARRAY_SOURCE + word.assignment.arraySource);
    else if (word.assignment) argv.push(await expandText(shell, word));
    else argv.push(...(await expandWords(shell, [word])));
  }
  return argv;
}

function trace(shell: Shell, text: string): void {
  if (shell.options.has('xtrace')) shell.printError(`${shell.variables.get('PS4') ?? '+ '}${text}\n`);
}

async function assignAll(shell: Shell, { assignments }: SimpleCommand, isTemporary: boolean): Promise<void> {
  for (const { name, value, append } of assignments) {
    if (Array.isArray(value)) {
      await assignArray(shell, name, value, append);
      continue;
    }
    const text = await expandText(shell, value);
    if (shell.options.has('xtrace')) trace(shell, `${name}=${text && quoteIfNeeded(text)}`);
    if (isTemporary) {
      shell.variables.hide(name);
      shell.variables.update(name, { exported: true });
    }
    await assignText(shell, name, text, append);
  }
}

export async function runSimple(shell: Shell, command: SimpleCommand, isLast: boolean): Promise<void> {
  const aliased = shell.aliases.size > 0 ? graftAlias(shell, command) : undefined;
  if (aliased) return shell.nested(() => shell.run(aliased, isLast));
  const { name, args, assignments, redirections } = command;
  const { fs } = shell.task;
  let isScoped = false;
  shell.substitutionStatus = 0;
  try {
    const argv = DECLARATIONS.has(plainText(name) ?? '')
      ? await expandDeclaration(shell, command)
      : await expandWords(shell, name ? [name, ...args] : args);
    isScoped = assignments.length > 0 && argv.length > 0;
    if (isScoped) shell.variables.enterScope();
    if (assignments.length > 0) await assignAll(shell, command, isScoped);
    if (argv.length > 0 && shell.options.has('xtrace')) trace(shell, argv.map(quoteIfNeeded).join(' '));
    if (redirections.length === 0) await dispatch(shell, argv, isLast);
    else {
      const keep = argv.length === 1 && argv[0] === 'exec';
      await withRedirections(shell, redirections, () => dispatch(shell, argv, isLast), keep);
    }
  } finally {
    if (isScoped) shell.variables.leaveScope();
    shell.task.fs = fs;
  }
}

async function dispatch(shell: Shell, argv: string[], isLast: boolean): Promise<void> {
  const definition = shell.functions.get(argv[0] ?? '');
  if (argv.length === 0) shell.status = shell.substitutionStatus;
  else if (definition) await callFunction(shell, definition, argv.slice(1));
  else await runBuiltinOrProgram(shell, argv, isLast && shell.traps.size === 0);
}

/** Runs a function's body or a sourced file, which `return` leaves. */
export async function runReturnable(shell: Shell, args: string[] | undefined, run: () => Promise<void>): Promise<void> {
  const saved = { args: shell.args, loopDepth: shell.loopDepth };
  shell.args = args ?? shell.args;
  shell.loopDepth = 0;
  shell.returnDepth++;
  try {
    await shell.nested(run);
  } catch (jump) {
    if (!(jump instanceof Jump) || jump.kind !== 'return') throw jump;
    shell.status = jump.value;
  } finally {
    if (args) shell.args = saved.args;
    shell.loopDepth = saved.loopDepth;
    shell.returnDepth--;
  }
}

async function callFunction(shell: Shell, definition: FunctionDefinition, args: string[]): Promise<void> {
  const callers = shell.functionNames;
  shell.functionNames = [definition.name, ...callers];
  shell.variables.enterScope();
  try {
    await runReturnable(shell, args, () => shell.interpreter.runCommand(shell, definition.body));
  } finally {
    shell.variables.leaveScope();
    shell.functionNames = callers;
  }
}

export async function runBuiltinOrProgram(shell: Shell, argv: string[], replaceShell = false): Promise<void> {
  const [name = '', ...args] = argv;
  const builtin = shell.interpreter.builtins.get(name);
  if (!builtin) return runProgram(shell, argv, replaceShell);
  try {
    shell.status = await builtin(shell, args, name);
  } catch (error) {
    if (!(error instanceof CommandError || error instanceof FileError)) throw error;
    shell.complain(`${name}: ${error instanceof FileError ? 'write error: ' : ''}${error.message}`);
    shell.status = error instanceof CommandError ? error.exitCode : 1;
  }
}

function describeFailure({ dialect }: Shell, name: string, failure: LookupFailure): [message: string, status: number] {
  if (failure === 'directory' && dialect === 'bash') return ['Is a directory', 126];
  if (failure === 'denied' || failure === 'directory') return ['Permission denied', 126];
  if (dialect !== 'bash') return ['not found', 127];
  if (failure === 'interpreter') return ['cannot execute: required file not found', 127];
  return [name.includes('/') ? 'No such file or directory' : 'command not found', 127];
}

export async function runProgram(shell: Shell, argv: string[], replaceShell: boolean, label = ''): Promise<void> {
  const [{ task }, name = ''] = [shell, argv[0]];
  const found = findProgram(task.machine, name, shell.cwd, shell.variables.get('PATH'));
  if (typeof found === 'string') {
    const [message, status] = describeFailure(shell, name, found);
    shell.complain(`${label}${name}: ${label ? message.replace('command ', '') : message}`);
    shell.status = status;
    if (found === 'missing') shell.onMissingCommand?.(name);
    return;
  }
  const options = shell.childOptions();
  if (!replaceShell)
    return awaitChild(
      shell,
      task.fork((child) => child.enter(found), { ...options, argv }),
    );
  task.argv = argv;
  task.env = shell.variables.environment();
  task.cwd = shell.cwd;
  task.connect(options.stdin, options.stdout, options.stderr);
  shell.traps.clear();
  shell.isReplaced = true;
  throw new Jump('exit', await task.enter(found));
}
