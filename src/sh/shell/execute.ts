import type { Reader, Writer } from '../streams';
import type { Task } from '../task';
import type { Command, Pipeline, Statement } from '../syntax/ast';
import { runCompound } from './compound';
import { Jump } from './control';
import { withRedirections } from './redirect';
import { runTrap, runTraps } from './run';
import type { Shell } from './shell';
import { runSimple } from './simple';
import { startBackground, startSubshell } from './subshell';

/** Commands whose failure `set -e` acts on. The others fail only when a command inside does, which it has already seen. */
const CHECKED_BY_ERREXIT = new Set<Command['type']>([
  'SimpleCommand',
  'Subshell',
  'ArithmeticCommand',
  'ConditionalCommand',
]);

export async function runStatements(shell: Shell, statements: readonly Statement[], isLast: boolean): Promise<void> {
  if (statements.length === 0) shell.status = 0;
  for (const [position, statement] of statements.entries()) {
    if (statement.background) {
      await shell.spend();
      startBackground(shell, statement);
      if (shell.task.caught.length > 0) await runTraps(shell);
      continue;
    }
    const { pipelines, operators } = statement;
    for (const [index, pipeline] of pipelines.entries()) {
      const operator = operators[index - 1];
      if ((operator === '&&' && shell.status !== 0) || (operator === '||' && shell.status === 0)) continue;
      const isTested = index < pipelines.length - 1 || pipeline.negated;
      if (isTested) await shell.tested(() => runPipeline(shell, pipeline, false));
      else await runPipeline(shell, pipeline, isLast && position === statements.length - 1);
      if (pipeline.negated) shell.status = Number(shell.status === 0);
      if (shell.task.caught.length > 0) await runTraps(shell);
      if (shell.status !== 0 && !isTested && shell.testDepth === 0) await onFailure(shell, pipeline);
    }
  }
}

async function onFailure(shell: Shell, { commands }: Pipeline): Promise<void> {
  if (commands.length === 1 && !commands.every((command) => CHECKED_BY_ERREXIT.has(command.type))) return;
  if (shell.traps.has('ERR') && shell.functionNames.length === 0) await shell.tested(() => runTrap(shell, 'ERR'));
  if (shell.options.has('errexit')) throw new Jump('exit', shell.status);
}

async function runPipeline(shell: Shell, pipeline: Pipeline, isLast: boolean): Promise<void> {
  const pause = shell.spend();
  if (pause) await pause;
  const startedAt = shell.task.now();
  const [first] = pipeline.commands;
  if (first && pipeline.commands.length === 1) {
    await runCommand(shell, first, isLast && !pipeline.timed);
    if (CHECKED_BY_ERREXIT.has(first.type)) shell.pipeStatus = [shell.status];
  } else {
    const stages = startStages(shell, pipeline);
    for (const stage of stages) await shell.task.join(stage);
    shell.pipeStatus = stages.map((stage) => stage.exitCode as number);
    const failure = shell.options.has('pipefail') ? shell.pipeStatus.findLast(Boolean) : undefined;
    shell.status = failure ?? shell.pipeStatus.at(-1) ?? 0;
  }
  if (pipeline.timed) reportTime(shell, (shell.task.now() - startedAt) / 1000, pipeline.timed === 'posix');
}

function startStages(shell: Shell, { commands, pipeStderr }: Pipeline): Task[] {
  let input = shell.input();
  return commands.map((command, index) => {
    const streams: [number, Reader | Writer][] = [[0, input]];
    if (index < commands.length - 1) {
      const { reader, writer } = shell.task.kernel.pipe();
      streams.push([1, writer]);
      if (pipeStderr[index]) streams.push([2, writer]);
      input = reader;
    }
    return startSubshell(shell, (subshell) => runCommand(subshell, command, true), streams);
  });
}

function reportTime(shell: Shell, seconds: number, posix: boolean): void {
  const clock = `${Math.floor(seconds / 60)}m${(seconds % 60).toFixed(3)}s`;
  if (posix) shell.printError(`real ${seconds.toFixed(2)}\nuser 0.00\nsys 0.00\n`);
  else shell.printError(`\nreal\t${clock}\nuser\t0m0.000s\nsys\t0m0.000s\n`);
}

export function runCommand(shell: Shell, command: Command, isLast = false): Promise<void> {
  shell.line = command.line;
  if (command.type === 'SimpleCommand') return runSimple(shell, command, isLast);
  if (command.redirections.length === 0) return runCompound(shell, command, isLast);
  return withRedirections(shell, command.redirections, () => runCompound(shell, command, isLast));
}
