import { CommandError, LimitError, SIGNAL_NUMBERS } from '../errors';
import type { Signal } from '../types';
import type { Statement } from '../syntax/ast';
import { Jump, ShellError } from './control';
import { parse } from '../syntax/parse';
import type { SyntaxProblem } from '../syntax/problem';
import type { Shell } from './shell';

function describeProblem({ dialect }: Shell, problem: SyntaxProblem): string {
  if (problem.kind === 'other') return problem.message;
  if (dialect === 'bash') {
    if (problem.kind === 'quote') return `unexpected EOF while looking for matching \`${problem.quote}'`;
    if (problem.kind === 'end') return 'syntax error: unexpected end of file';
    return `syntax error near unexpected token \`${problem.token}'`;
  }
  const isDash = dialect === 'dash';
  if (problem.kind === 'quote')
    return isDash ? 'Syntax error: Unterminated quoted string' : 'syntax error: unterminated quoted string';
  const what = problem.kind === 'end' ? 'end of file' : problem.token === 'newline' ? 'newline' : `"${problem.token}"`;
  return isDash ? `Syntax error: ${what} unexpected` : `syntax error: unexpected ${what}`;
}

export function checkSyntax(shell: Shell, source: string, problem = parse(source).problem): void {
  if (!problem) return;
  shell.line = problem.line;
  const isBashScript = shell.dialect === 'bash' && shell.origin !== 'terminal';
  const { name } = shell;
  if (isBashScript && shell.origin === 'string') shell.name += ': -c';
  shell.complain(describeProblem(shell, problem));
  if (isBashScript && problem.kind === 'token') shell.complain(`\`${source.split('\n')[problem.line - 1]}'`);
  shell.name = name;
  shell.status = 2;
}

const lineOf = (statement: Statement): number | undefined => statement.pipelines[0]?.commands[0]?.line;

/** Runs source text in this shell. A failed expansion skips the rest of its line, unless it ends the shell. */
export async function runSource(shell: Shell, source: string, isLast = false): Promise<void> {
  shell.charge(source.length * 10);
  const { statements, problem, openHereDocument } = parse(source);
  if (openHereDocument !== undefined && shell.dialect === 'bash')
    shell.complain(`warning: here-document delimited by end-of-file (wanted \`${openHereDocument}')`);
  let abandonedLine: number | undefined;
  for (const statement of statements) {
    if (abandonedLine !== undefined && lineOf(statement) === abandonedLine) continue;
    try {
      await shell.run([statement], isLast && !problem && statement === statements.at(-1));
    } catch (error) {
      if (!(error instanceof ShellError) || shell.isSubshell || (error.fatal && !shell.isInteractive)) throw error;
      shell.complain(error.message);
      shell.status = 1;
      abandonedLine = shell.line;
    }
  }
  if (problem) checkSyntax(shell, source, problem);
}

export async function runTrap(shell: Shell, condition: Signal | 'EXIT' | 'ERR'): Promise<void> {
  const [action, { status, line }] = [shell.traps.get(condition), shell];
  if (condition === 'EXIT') shell.traps.delete(condition);
  if (action) await shell.nested(() => runSource(shell, action));
  Object.assign(shell, { status, line });
}

/** Acts on the signals that arrived during the last command. */
export async function runTraps(shell: Shell): Promise<void> {
  for (let signal; (signal = shell.task.caught.shift());) {
    const status = 128 + SIGNAL_NUMBERS[signal];
    if (shell.traps.has(signal)) await runTrap(shell, signal);
    else throw new Jump(shell.isInteractive ? 'interrupt' : 'exit', status);
  }
}

/** Runs `action`, and turns whatever ends it early into the shell's status. Gives the jump, if one did. */
export async function runGuarded(shell: Shell, action: () => Promise<unknown>): Promise<Jump | undefined> {
  try {
    await action();
  } catch (error) {
    if (error instanceof Jump) {
      shell.status = error.value;
      return error;
    }
    const isShells = error instanceof ShellError || error instanceof LimitError || error instanceof CommandError;
    if (!isShells || shell.isReplaced) throw error;
    shell.complain(error.message);
    const endsCommandString = shell.origin === 'string' && !shell.isSubshell;
    shell.status = !(error instanceof ShellError) ? 1 : shell.dialect !== 'bash' ? 2 : endsCommandString ? 127 : 1;
  }
  return undefined;
}

/** Runs `action` and then the EXIT trap, and gives the shell's exit code. */
export async function runToExit(shell: Shell, action: () => Promise<unknown>): Promise<number> {
  await runGuarded(shell, action);
  if (shell.traps.has('EXIT')) await runGuarded(shell, () => runTrap(shell, 'EXIT'));
  return shell.status;
}
