import type { Command, CommandOf, SimpleCommand, Statement } from '../syntax/ast';
import { evaluateCondition } from './condition';
import { Jump, ShellError } from './control';
import { expandArithmetic, expandPattern, expandText, expandWords } from './expand';
import { Pattern } from './pattern';
import type { Shell } from './shell';
import { awaitChild, startSubshell } from './subshell';

const holds = (shell: Shell, condition: Statement[]): Promise<boolean> => shell.tested(() => shell.run(condition));

/** Runs `body` for as long as `next` says so. */
async function loop(
  shell: Shell,
  next: () => boolean | Promise<boolean>,
  body: Statement[],
  overList = false,
): Promise<void> {
  let status = 0;
  const { position } = shell;
  shell.loopDepth++;
  try {
    for (;;) {
      // No variable tells how much of a list is left, so its turns are different places.
      if (!overList) shell.position = position;
      try {
        if (!(await next())) break;
        await shell.run(body);
        status = shell.status;
      } catch (jump) {
        if (!(jump instanceof Jump) || (jump.kind !== 'break' && jump.kind !== 'continue')) throw jump;
        if (jump.value > 1 && shell.loopDepth > 1) throw new Jump(jump.kind, jump.value - 1);
        status = 0;
        if (jump.kind === 'break') break;
      }
    }
  } finally {
    shell.loopDepth--;
  }
  shell.status = status;
}

async function runFor(shell: Shell, { variable, words, body }: CommandOf<'For'>): Promise<void> {
  const values = (words ? await expandWords(shell, words) : shell.args).toReversed();
  const next = (): boolean => {
    const value = values.pop();
    if (value !== undefined) shell.assign(variable, value);
    return value !== undefined;
  };
  await loop(shell, next, body, true);
}

function runCounted(shell: Shell, { init, condition, update, body }: CommandOf<'CStyleFor'>): Promise<void> {
  let step = init;
  const next = async (): Promise<boolean> => {
    await shell.spend();
    if (step) await expandArithmetic(shell, step);
    step = update;
    return !condition || (await expandArithmetic(shell, condition)) !== 0n;
  };
  return loop(shell, next, body);
}

async function runCase(shell: Shell, { word, items }: CommandOf<'Case'>): Promise<void> {
  const text = await expandText(shell, word);
  let [fallsThrough, hasRun] = [false, false];
  for (const { patterns, body, terminator } of items) {
    let matches = fallsThrough;
    for (const pattern of patterns) matches ||= new Pattern(await expandPattern(shell, pattern)).matches(text);
    if (!matches) continue;
    await shell.run(body);
    if (terminator === ';;') return;
    [fallsThrough, hasRun] = [terminator === ';&', true];
  }
  if (!hasRun) shell.status = 0;
}

async function runTest(shell: Shell, label: string, test: () => Promise<boolean>): Promise<void> {
  try {
    shell.status = Number(!(await test()));
  } catch (error) {
    if (!(error instanceof ShellError) || error.fatal) throw error;
    shell.complain(`${label}: ${error.message}`);
    shell.status = 1;
  }
}

export async function runCompound(
  shell: Shell,
  command: Exclude<Command, SimpleCommand>,
  isLast: boolean,
): Promise<void> {
  switch (command.type) {
    case 'If':
      for (const { condition, body } of command.clauses)
        if (await holds(shell, condition)) return shell.run(body, isLast);
      return shell.run(command.elseBody, isLast);
    case 'While':
      return loop(shell, () => holds(shell, command.condition), command.body);
    case 'Until':
      return loop(shell, async () => !(await holds(shell, command.condition)), command.body);
    case 'For':
      return runFor(shell, command);
    case 'CStyleFor':
      return runCounted(shell, command);
    case 'Case':
      return runCase(shell, command);
    case 'Group':
      return shell.run(command.body, isLast);
    case 'Subshell':
      if (isLast && shell.isSubshell && shell.traps.size === 0) return shell.run(command.body, true);
      return awaitChild(
        shell,
        startSubshell(shell, (subshell) => subshell.run(command.body, true)),
      );
    case 'ArithmeticCommand':
      return runTest(shell, '((', async () => (await expandArithmetic(shell, command.expression)) !== 0n);
    case 'ConditionalCommand':
      if (shell.dialect !== 'dash') return runTest(shell, '[[', () => evaluateCondition(shell, command.expression));
      shell.complain('[[: not found');
      shell.status = 127;
      return;
    case 'FunctionDef':
      shell.functions.set(command.name, command);
      shell.status = 0;
  }
}
