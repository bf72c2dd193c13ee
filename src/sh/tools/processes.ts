import { kill } from '../builtins/jobs';
import { CommandError, parseSignal } from '../errors';
import { findProgram } from '../lookup';
import { baseName } from '../paths';
import { programBody, taskOf, type Task } from '../task';
import { joinLines } from '../text/escapes';
import { parseOptions } from '../text/options';
import { parseDate, parseInterval, strftime } from '../text/time';
import type { Machine, Output, Process, Program } from '../types';
import { loadTextTools } from './load';
import { argsOf, isBusybox, isPlaceholder, print, requireOperands } from './tool';

const DATE_FORMATS = new Map([
  ['', '%F'],
  ['date', '%F'],
  ['hours', '%FT%H%:z'],
  ['minutes', '%FT%R%:z'],
  ['seconds', '%FT%T%:z'],
  ['ns', '%FT%T,%N%:z'],
]);

function intervalOf(proc: Process, text: string, exitCode = 1): number {
  const ms = parseInterval(text);
  if (ms === undefined)
    throw new CommandError(`invalid ${isBusybox(proc) ? 'number' : 'time interval'} '${text}'`, exitCode);
  return ms;
}

const date: Program = (proc) => {
  let format = '%a %b %e %T %Z %Y';
  const args = argsOf(proc).filter((arg) => {
    const [, option, precision = ''] = /^(-u?I|--iso-8601|--rfc-3339)=?(\w*)$/.exec(arg) ?? [];
    if (!option) return true;
    const iso = [...DATE_FORMATS].find(([name]) => name.startsWith(precision))?.[1];
    if (!iso) throw new CommandError(`invalid argument '${precision}'`);
    format = option === '--rfc-3339' ? iso.replace('FT', 'F ').replace(',', '.') : iso;
    return false;
  });
  const { flags, operands } = parseOptions(args, 'd:Ru', { long: { date: 'd', utc: 'u', 'rfc-email': 'R' } });
  const [given, operand] = [flags.get('d'), operands[0]];
  const time = given === undefined ? proc.now() : parseDate(given, proc.now());
  if (time === undefined || operand?.startsWith('+') === false)
    throw new CommandError(`invalid date '${given ?? operand}'`);
  if (flags.has('R')) format = '%a, %d %b %Y %T %z';
  return print(proc, `${strftime(operand?.slice(1) ?? format, time)}\n`);
};

const timeout: Program = async (proc) => {
  const long = { signal: 's', 'kill-after': 'k', 'preserve-status': 'p', foreground: 'f' };
  const { flags, operands } = parseOptions(argsOf(proc), 's:k:pf', { long, ordered: true });
  const [limit = '', ...argv] = operands;
  const signal = parseSignal(flags.get('s') ?? 'TERM');
  if (argv.length === 0 || !signal) throw new CommandError(signal ? 'missing operand' : 'invalid signal', 125);
  const [ms, graceMs] = [intervalOf(proc, limit, 125), intervalOf(proc, flags.get('k') ?? '0', 125)];
  const task = taskOf(proc);
  const child = task.fork(programBody, { argv, newGroup: true });
  task.declareDeadline(task.now() + (ms || Infinity));
  try {
    await task.join(child, ms || Infinity);
    if (child.exitCode !== undefined) return child.exitCode;
    child.signal(signal, { group: true });
    await task.join(child, graceMs || Infinity);
  } finally {
    if (child.exitCode === undefined) child.signal('KILL', { group: true });
  }
  await task.join(child);
  return flags.has('p') || isBusybox(proc) || child.killedBy === 'KILL' ? (child.exitCode ?? 0) : 124;
};

const watch: Program = async (proc) => {
  const long = { interval: 'n', 'no-title': 't', differences: 'd', color: 'c', exec: 'x' };
  const { flags, operands } = parseOptions(argsOf(proc), 'cdn:tx', { long, ordered: true });
  requireOperands(operands, 1, 'command');
  const ms = Math.max(100, intervalOf(proc, flags.get('n') ?? '2'));
  const command = operands.join(' ');
  for (;;) {
    const { reader, writer } = taskOf(proc).kernel.pipe();
    await proc.run(flags.has('x') ? operands : ['sh', '-c', command], {
      stdin: undefined,
      stdout: writer,
      stderr: writer,
    });
    const clock = `${proc.machine.hostname}: ${strftime('%c', proc.now())}`;
    const title = flags.has('t') ? '' : `Every ${(ms / 1000).toFixed(1)}s: ${command}    ${clock}\n\n`;
    print(proc, `\x1bc${title}${await reader.readAll()}`);
    await proc.sleep(ms);
  }
};

function splitItems(text: string, delimiter: string | undefined, byLine: boolean): string[] {
  if (delimiter !== undefined)
    return text.split(delimiter).filter((item, index, all) => item || index < all.length - 1);
  const items = text.match(byLine ? /\S.*/g : /(?:"[^"]*"|'[^']*'|\\.|\S)+/g) ?? [];
  return items.map((item) => item.replace(/"([^"]*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
}

const xargs: Program = async (proc) => {
  const long = { 'no-run-if-empty': 'r', 'max-args': 'n', null: '0', delimiter: 'd', verbose: 't', 'max-procs': 'P' };
  const args = argsOf(proc).map((arg, index) => (arg === '-i' && index === 0 ? '-I{}' : arg));
  const { flags, operands } = parseOptions(args, '0d:I:L:n:P:rt', { long, ordered: true });
  const command = operands.length > 0 ? operands : ['echo'];
  const [mark, delimiter] = [flags.get('I'), flags.has('0') ? '\0' : flags.get('d')?.replace('\\n', '\n')];
  const items = splitItems(await proc.stdin.readAll(), delimiter, mark !== undefined || flags.has('L'));
  const size = mark === undefined ? Number(flags.get('n') ?? flags.get('L') ?? Infinity) : 1;
  if (!(size >= 1)) throw new CommandError('invalid number for -n option');
  const runsOnce = mark === undefined && !flags.has('r');
  let exitCode = 0;
  for (let start = 0; start < items.length || (start === 0 && runsOnce); start += size) {
    const batch = items.slice(start, start + size);
    const argv =
      mark === undefined
        ? command.concat(flags.has('L') ? splitItems(batch.join(' '), undefined, false) : batch)
        : command.map((word) => word.replaceAll(mark, () => batch[0] ?? ''));
    requireProgram(proc, argv[0] ?? '', argv[0] ?? '');
    if (flags.has('t')) proc.stderr.write(`${argv.join(' ')}\n`);
    if (await proc.run(argv, { stdin: undefined })) exitCode = 123;
  }
  return exitCode;
};

function requireProgram(proc: Process, name: string, label: string): void {
  if (findProgram(proc.machine, name, proc.cwd, proc.env.get('PATH')) === 'missing')
    throw new CommandError(`${label}: No such file or directory`, 127);
}

/** Becomes another program in the same process. */
function become(proc: Process, argv: string[]): number | Promise<number> {
  requireProgram(proc, argv[0] ?? '', `${isBusybox(proc) ? "can't execute " : ''}'${argv[0]}'`);
  const task = taskOf(proc);
  task.argv = argv;
  return programBody(task);
}

const printEnvironment = (stdout: Output, env: ReadonlyMap<string, string>): void =>
  stdout.write(joinLines([...env].map(([name, value]) => `${name}=${value}`)));

const env: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'iu:', { ordered: true, long: { unset: 'u' } });
  const variables = new Map(flags.has('i') ? [] : proc.env);
  variables.delete(flags.get('u') ?? '');
  for (let match; (match = /^([^=]+)=(.*)$/s.exec(operands[0] ?? '')); operands.shift())
    variables.set(match[1] ?? '', match[2] ?? '');
  taskOf(proc).env = variables;
  if (operands.length > 0) return become(proc, operands);
  printEnvironment(proc.stdout, variables);
  return 0;
};

type Listed = Pick<Task, 'pid' | 'parentPid' | 'argv' | 'startedAt'> & { user: Machine['user'] };

const nameOf = ({ argv }: Pick<Task, 'argv'>): string => baseName(argv[0] ?? '');

function listProcesses(proc: Process): Listed[] {
  const described = (proc.machine.describedProcesses?.() ?? []).map((each) => ({ ...each, parentPid: 0 }));
  const live = [...taskOf(proc).neighbours.values()].map(({ pid, parentPid, argv, startedAt, machine }) => {
    return { pid, parentPid, argv, startedAt, user: machine.user };
  });
  return [...described, ...live].sort((a, b) => a.pid - b.pid);
}

const ps: Program = (proc) => {
  const style = isBusybox(proc) ? 'busybox' : /[fu]/.test(argsOf(proc).join('')) ? 'full' : 'short';
  const header = {
    busybox: 'PID   USER     TIME  COMMAND',
    full: 'UID          PID    PPID  C STIME TTY          TIME CMD',
    short: '    PID TTY          TIME CMD',
  }[style];
  const row = (task: Listed): string => {
    const { uid, name } = task.user;
    const user = (name ?? (uid === 0 ? 'root' : `${uid}`)).padEnd(8);
    const [pid, command] = [String(task.pid).padStart(7), task.argv.join(' ').replaceAll('\n', ' ')];
    if (style === 'busybox') return `${pid.slice(2)} ${user}  0:00 ${command}`;
    if (style === 'short') return `${pid} ?        00:00:00 ${nameOf(task)}`;
    return `${user} ${pid} ${String(task.parentPid).padStart(7)}  0 ${strftime('%R', task.startedAt)} ?        00:00:00 ${command}`;
  };
  return print(proc, joinLines([header, ...listProcesses(proc).map(row)]));
};

async function matchesRegex(text: string, regex: string): Promise<boolean> {
  const { matchRegex } = await loadTextTools();
  return Boolean((await matchRegex(text, regex))?.length);
}

/** `pgrep`, `pidof`, `pkill` and `killall`. */
const findProcesses: Program = async (proc) => {
  const [task, args] = [taskOf(proc), argsOf(proc)];
  const signals = nameOf(task).includes('kill');
  const signal = signals && parseSignal(args[0]?.slice(1) ?? '') ? args.splice(0, 1) : [];
  const { flags, operands } = parseOptions(args, 'fx');
  requireOperands(operands, 1);
  const [wanted = ''] = operands;
  const pids: string[] = [];
  for (const other of listProcesses(proc)) {
    const text = flags.has('f') ? other.argv.join(' ') : nameOf(other);
    const isExact = flags.has('x') || !/^p(grep|kill)$/.test(nameOf(task));
    if (other.pid !== task.pid && (isExact ? text === wanted : await matchesRegex(text, wanted)))
      pids.push(`${other.pid}`);
  }
  if (pids.length === 0) return 1;
  if (signals) kill(task, [...signal, ...pids]);
  return signals ? 0 : print(proc, `${pids.join(nameOf(task) === 'pidof' ? ' ' : '\n')}\n`);
};

export const PROCESS_TOOLS: Record<string, Program> = {
  date,
  timeout,
  watch,
  xargs,
  env,
  ps,
  pgrep: findProcesses,
  pidof: findProcesses,
  pkill: findProcesses,
  killall: findProcesses,
  true: () => 0,
  false: () => 1,
  sleep: async (proc) => {
    requireOperands(argsOf(proc), 1);
    const ms = argsOf(proc).reduce((sum, text) => sum + intervalOf(proc, text), 0);
    proc.declareDeadline(proc.now() + ms);
    // Letting time pass is what it is for, so Undo must turn the clock back.
    taskOf(proc).family.hasEffects = true;
    await proc.sleep(ms);
    return 0;
  },
  kill: (proc) => {
    kill(taskOf(proc), argsOf(proc));
    return 0;
  },
  nohup: (proc) => {
    requireOperands(argsOf(proc), 1);
    taskOf(proc).dispositions.set('HUP', 'ignore');
    return become(proc, argsOf(proc));
  },
  printenv: (proc) => {
    if (proc.argv.length === 1) printEnvironment(proc.stdout, proc.env);
    const values = argsOf(proc).flatMap((name) => proc.env.get(name) ?? []);
    return print(proc, joinLines(values)) || Number(values.length < argsOf(proc).length);
  },
  which: (proc) => {
    const { operands } = parseOptions(argsOf(proc), 'a');
    const paths = operands.flatMap((name) => {
      const found = findProgram(proc.machine, name, proc.cwd, proc.env.get('PATH'));
      return typeof found === 'object' && !isPlaceholder(found.program) ? [found.path] : [];
    });
    return print(proc, joinLines(paths)) || Number(paths.length === 0 || paths.length < operands.length);
  },
};
