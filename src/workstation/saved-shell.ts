import { parseCommand, printCommand } from '../sh/shell/parse';
import type { Shell } from '../sh/shell/shell';
import { Variables, type Variable } from '../sh/shell/variables';

/** The learner's shell between two commands. Traps, open files and background jobs are not part of it. */
export interface SavedShell {
  cwd: string;
  variables: [string, Variable][];
  /** As source text, which outlasts any version of the parser. */
  functions: string[];
  aliases: [string, string][];
  options: string[];
  args: string[];
  status: number;
  startedAt: number;
  lastPid: number;
  lastBackgroundPid: number | null;
  history: readonly string[];
}

export function saveShell(shell: Shell): SavedShell {
  const { cwd, args, status, startedAt, history, task } = shell;
  return {
    cwd,
    variables: shell.variables.entries(),
    functions: shell.functions.values().map(printCommand),
    aliases: shell.aliases.entries(),
    options: [...shell.options],
    args,
    status,
    startedAt,
    lastPid: task.kernel.processesOf(task.machine).lastPid,
    lastBackgroundPid: shell.lastBackgroundPid ?? null,
    history,
  };
}

export function loadShell(shell: Shell, saved: SavedShell): void {
  const { cwd, args, status, startedAt, history } = saved;
  Object.assign(shell, { cwd, args, status, startedAt, history });
  shell.variables = new Variables(new Map(saved.variables));
  shell.options = new Set(saved.options);
  shell.lastBackgroundPid = saved.lastBackgroundPid ?? undefined;
  for (const [name, value] of saved.aliases) shell.aliases.set(name, value);
  for (const definition of saved.functions.map(parseCommand))
    if (definition?.type === 'FunctionDef') shell.functions.set(definition.name, definition);
}
