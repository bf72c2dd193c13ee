import { BUILTINS } from '../builtins';
import { setOptions } from '../builtins/options';
import { reportFinishedJobs } from '../builtins/jobs';
import { CommandError, FileError } from '../errors';
import { openInput } from '../open';
import { baseName } from '../paths';
import { taskOf, type Task } from '../task';
import type { Process } from '../types';
import { runCommand, runStatements } from './execute';
import { isComplete } from '../syntax/parse';
import { checkSyntax, runGuarded, runSource, runToExit } from './run';
import { Shell, type Dialect } from './shell';

export const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** A shell with the variables that it starts with. */
export function createShell(task: Task, dialect: Dialect): Shell {
  const shell = new Shell(task, dialect, { runStatements, runCommand, builtins: BUILTINS });
  const { variables } = shell;
  const { hostname, user } = task.machine;
  const defaults = { PATH: DEFAULT_PATH, IFS: ' \t\n', OPTIND: '1', PPID: task.parentPid };
  const ofBash = { HOSTNAME: hostname, UID: user.uid, EUID: user.uid, BASH_VERSION: '5.2.15(1)-release' };
  for (const [name, value] of Object.entries({ ...defaults, ...(dialect === 'bash' && ofBash) }))
    variables.replace(name, { value: String(value) });
  for (const [name, value] of task.env) variables.replace(name, { value, exported: true });
  variables.replace('PWD', { value: task.cwd, exported: true });
  if (dialect !== 'dash')
    variables.replace('SHLVL', { value: String((Number(task.env.get('SHLVL')) || 0) + 1), exported: true });
  return shell;
}

function promptOf(shell: Shell): string {
  const { hostname, user } = shell.task.machine;
  const sign = user.uid === 0 ? '# ' : '$ ';
  const directory = shell.cwd === shell.variables.get('HOME') && shell.cwd !== '/' ? '~' : shell.cwd;
  if (shell.dialect === 'bash') return `${user.name ?? 'I have no name!'}@${hostname}:${directory}${sign}`;
  return shell.dialect === 'busybox' ? `${directory} ${sign}` : sign;
}

/** Prompts for commands until `exit` or Ctrl-D. While it runs, Ctrl-C reaches it and not whoever started it. */
async function converse(shell: Shell): Promise<void> {
  const { task } = shell;
  const { foreground } = task.stdin;
  shell.origin = 'terminal';
  task.leadGroup();
  task.trap('INT');
  foreground.push(task);
  task.onExit(() => foreground.splice(foreground.indexOf(task), 1));
  for (let source = ''; ;) {
    reportFinishedJobs(shell);
    shell.printError(source ? '> ' : promptOf(shell));
    const line = await task.stdin.readLine();
    if (task.caught.splice(0).length > 0) {
      shell.printError('\n');
      [source, shell.status] = ['', 130];
      continue;
    }
    if (line === undefined) return shell.printError('\n');
    if (!isComplete((source += line))) continue;
    const jump = await runGuarded(shell, () => runSource(shell, source));
    if (jump?.kind === 'exit') return;
    if (jump) shell.printError('\n');
    source = '';
  }
}

function readScript(shell: Shell, path: string): Promise<string> {
  try {
    return openInput(shell.task.fs, shell.cwd, path).readAll();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    if (shell.dialect === 'bash') throw new CommandError(`${path}: ${error.message}`, 127);
    if (shell.dialect === 'busybox') throw new CommandError(`can't open '${path}': ${error.message}`, 2);
    throw new CommandError(`0: cannot open ${path}: ${error.code === 'ENOENT' ? 'No such file' : error.message}`, 2);
  }
}

/** `sh`, `ash`, `dash` and `bash`. */
export async function shellProgram(proc: Process): Promise<number> {
  const [name = '', ...words] = proc.argv;
  const { flavor } = proc.machine;
  const shell = createShell(taskOf(proc), baseName(name) === 'bash' ? 'bash' : flavor === 'bash' ? 'dash' : flavor);
  const { operands, letters } = setOptions(
    shell,
    words.filter((word, index) => index > 1 || !/^--(login|norc|noprofile)$/.test(word)),
    'cilsn',
  );
  const [first, ...rest] = operands ?? [];
  let source: string;
  if (letters.has('c')) {
    if (first === undefined) throw new CommandError('-c: option requires an argument', 2);
    [source, shell.name, shell.args] = [first, rest[0] ?? name, rest.slice(1)];
  } else if (first !== undefined && !letters.has('s')) {
    source = await readScript(shell, first);
    [shell.origin, shell.name, shell.args] = ['file', first, rest];
  } else {
    shell.args = operands ?? [];
    if (proc.stdin.isTerminal) return runToExit(shell, () => converse(shell));
    source = await proc.stdin.readAll();
  }
  if (letters.has('n')) return runToExit(shell, async () => checkSyntax(shell, source));
  return runToExit(shell, () => runSource(shell, source, letters.has('c')));
}
