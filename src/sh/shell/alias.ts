import { plainText, quoted, type Command, type SimpleCommand, type Statement, type Word } from '../syntax/ast';
import { parse } from '../syntax/parse';
import type { Shell } from './shell';

/** Quotes the alias's own name where it starts a command, so that `alias ls='ls -l'` ends. */
function shield(command: Command, name: string): Command {
  if (command.type !== 'SimpleCommand' || plainText(command.name) !== name) return command;
  return { ...command, name: { parts: [quoted(name)] } };
}

/** After an alias that ends in a space, the next word may be an alias too: `alias watch='watch '`. */
function expandNext(shell: Shell, args: Word[]): Word[] {
  const value = shell.aliases.get(plainText(args[0]) ?? '');
  const command = value === undefined ? undefined : parse(value).statements[0]?.pipelines[0]?.commands[0];
  return command?.type === 'SimpleCommand' && command.name ? [command.name, ...command.args, ...args.slice(1)] : args;
}

/** If the command starts with an alias: the alias's statements, with the command's other words on the end. */
export function graftAlias(shell: Shell, command: SimpleCommand): Statement[] | undefined {
  const name = plainText(command.name) ?? '';
  const value = shell.aliases.get(name);
  if (value === undefined) return undefined;
  const statements = parse(value).statements.map((statement) => ({
    ...statement,
    pipelines: statement.pipelines.map((pipeline) => ({
      ...pipeline,
      commands: pipeline.commands.map((inner) => shield(inner, name)),
    })),
  }));
  const commands = statements.at(-1)?.pipelines.at(-1)?.commands;
  const last = commands?.at(-1);
  if (commands && last?.type === 'SimpleCommand')
    commands[commands.length - 1] = {
      ...last,
      line: command.line,
      assignments: [...command.assignments, ...last.assignments],
      args: [...last.args, ...(value.endsWith(' ') ? expandNext(shell, command.args) : command.args)],
      redirections: [...last.redirections, ...command.redirections],
    };
  return statements;
}
