import { existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { LessonError } from '../lesson/compile/mistakes';
import { COMMANDS, type Command, type Options } from './commands';
import { CommandError, systemReason, UsageError } from './errors';
import { inPackage } from './package';

const NAME = 'daemonset-lab';
const COMMON = { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } } as const;

const OVERVIEW = `Learn Kubernetes DaemonSets by doing, on a simulated cluster in the browser.

Usage: ${NAME} [COMMAND] [OPTIONS]

Commands:
${[...COMMANDS.values()].map(({ usage, summary }) => `  ${usage.padEnd(34)}${summary}`).join('\n')}

Options:
  -h, --help                        Show this help, or after a command its own
  -v, --version                     Show the version`;

const helpOf = ({ usage, summary, details }: Command): string => `Usage: ${NAME} ${usage}\n\n${summary}.\n\n${details}`;

function parse(args: string[], command: Command): { positionals: string[]; values: Options } {
  try {
    return parseArgs({ args, allowPositionals: true, options: { ...command.options, ...COMMON } });
  } catch (error) {
    // Node goes on to explain how to pass an argument that starts with a dash.
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}.`);
  }
}

async function run(args: string[]): Promise<boolean | void> {
  const [first = '', ...rest] = args;
  if (first === 'help') return run([...rest, '--help']);
  const named = COMMANDS.get(first);
  if (!named && /^[^-]/.test(first) && !existsSync(first))
    throw new UsageError(`"${first}" is no command or folder. The commands are ${[...COMMANDS.keys()].join(', ')}.`);

  const command = named ?? COMMANDS.get('serve')!;
  const { positionals, values } = parse(named ? rest : args, command);
  if (values.help) return console.log(named ? helpOf(named) : OVERVIEW);
  if (values.version)
    return console.log((JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as { version: string }).version);
  if (positionals.length > command.operands)
    throw new UsageError(`Unexpected argument '${positionals[command.operands]}'.`);
  return command.run(positionals, values);
}

function explain(error: unknown, [first = '']: string[]): string {
  if (error instanceof LessonError) return error.message;
  if (error instanceof UsageError)
    return `${NAME}: ${error.message}\nSee \`${NAME} ${COMMANDS.has(first) ? `${first} ` : ''}--help\`.`;
  if (error instanceof CommandError) return `${NAME}: ${error.message}`;
  const reason = systemReason(error);
  if (!reason) throw error;
  return `${NAME}: ${(error as NodeJS.ErrnoException).path}: ${reason}`;
}

/** Runs the command line, and sets the process's exit code. */
export async function main(args: string[]): Promise<void> {
  try {
    if ((await run(args)) === false) process.exitCode = 1;
  } catch (error) {
    console.error(explain(error, args));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}
