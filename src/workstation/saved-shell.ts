import { z } from 'zod/mini';
import { anyNumberSchema, stringPairsSchema, stringsSchema } from '../base/schemas';
import { defineTable, type TableDefinition } from '../cluster/table-definition';
import type { Shell } from '../sh/shell/shell';
import { Variables, variableSchema, type Variable } from '../sh/shell/variables';
import { readSavedFunction } from './saved-function';

/** The learner's shell between two commands. Traps, open files and background jobs are not part of it. */
const savedShellSchema = z.object({
  cwd: z.string(),
  /** Empty in a shell that has yet to run a command, which starts with those of a login. */
  variables: z.array(z.tuple([z.string(), variableSchema])),
  /** As source text, which outlasts any version of the parser. */
  functions: stringsSchema,
  aliases: stringPairsSchema,
  options: stringsSchema,
  args: stringsSchema,
  status: anyNumberSchema,
  startedAt: anyNumberSchema,
  lastPid: anyNumberSchema,
  lastBackgroundPid: z.nullable(z.number()),
  history: z.readonly(stringsSchema),
});
export type SavedShell = z.infer<typeof savedShellSchema>;

/** The key of the table's only row. */
export const LEARNER = 'learner';

export const SHELL: TableDefinition<SavedShell> = defineTable({
  name: 'shell',
  row: savedShellSchema,
  forOthers: (rows) => rows.map(([key, shell]) => [key, newShell(shell)]),
  shareable(rows, source) {
    const fresh = new Map(source.baseRowsOf(SHELL)).get(LEARNER);
    if (!fresh) throw new Error('The base has no shell.');
    return [[LEARNER, harmlessShell(new Map(rows).get(LEARNER) ?? fresh, fresh)]];
  },
});

/** As though a new terminal had been opened in the same directory. */
function newShell({ cwd, startedAt, lastPid }: SavedShell): SavedShell {
  const empty = { variables: [], functions: [], aliases: [], options: [], args: [], history: [] };
  return { ...empty, cwd, status: 0, startedAt, lastPid, lastBackgroundPid: null };
}

/**
 * Keeps the directory and plain variables. A function, an alias or a changed PATH would run the sender's text when the
 * recipient types a command.
 */
function harmlessShell({ cwd, variables }: SavedShell, fresh: SavedShell): SavedShell {
  const builtIn = new Set(fresh.variables.map(([name]) => name));
  return {
    ...fresh,
    cwd,
    variables: [
      ...fresh.variables.map(([name, variable]): [string, Variable] =>
        name === 'PWD' ? [name, { ...variable, value: cwd }] : [name, variable],
      ),
      ...variables.filter(([name]) => !builtIn.has(name) && !/EDITOR|PAGER|DIFF|^(BASH_)?ENV$|^PS\d|PROMPT/.test(name)),
    ],
    history: [],
  };
}

export function saveShell(shell: Shell): SavedShell {
  const { cwd, args, status, startedAt, history, task } = shell;
  return {
    cwd,
    variables: shell.variables.entries(),
    functions: shell.functions.values().map(({ sourceText }) => sourceText),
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
  if (saved.variables.length > 0) shell.variables = new Variables(new Map(saved.variables));
  shell.options = new Set(saved.options);
  shell.lastBackgroundPid = saved.lastBackgroundPid ?? undefined;
  for (const [name, value] of saved.aliases) shell.aliases.set(name, value);
  for (const definition of saved.functions.map(readSavedFunction))
    if (definition) shell.functions.set(definition.name, definition);
}
