import { CommandError, notSimulated, parseSignal, SIGNAL_NUMBERS } from '../errors';
import type { BackgroundJob, Builtin, Shell } from '../shell/shell';
import type { Task } from '../task';
import { joinLines, quoteAlways } from '../text/escapes';
import { parseOptions } from '../text/options';
import type { Signal } from '../types';

const ENDINGS: Partial<Record<Signal, string>> = {
  TERM: 'Terminated',
  KILL: 'Killed',
  INT: 'Interrupt',
  HUP: 'Hangup',
};
/** Real signals that nothing in the lab sends. A trap on one is accepted, and never runs. */
const NEVER_SENT =
  /^(SIG)?(ABRT|ALRM|BUS|CHLD|CONT|FPE|ILL|SEGV|STOP|TRAP|TSTP|TTIN|TTOU|WINCH|[4-8]|11|14|1[7-9]|20)$/i;

const hasEnded = (job: BackgroundJob): boolean => job.task.exitCode !== undefined;

function describeJob(shell: Shell, job: BackgroundJob, withPid = false): string {
  const { exitCode, killedBy, pid } = job.task;
  const mark = job === shell.jobs.at(-1) ? '+' : job === shell.jobs.at(-2) ? '-' : ' ';
  const ending = (killedBy && ENDINGS[killedBy]) ?? (exitCode ? `Exit ${exitCode}` : 'Done');
  const state = hasEnded(job) ? ending.padEnd(24) + job.text : `${'Running'.padEnd(24)}${job.text} &`;
  return `[${job.id}]${mark} ${withPid ? pid : ''} ${state}`;
}

/** What an interactive shell does before its prompt. */
export function reportFinishedJobs(shell: Shell): void {
  if (!shell.announcesJobs) return;
  shell.printError(joinLines(shell.jobs.filter(hasEnded).map((job) => describeJob(shell, job))));
  shell.jobs = shell.jobs.filter((job) => !hasEnded(job));
}

function findJob(shell: Shell, spec = '%+'): BackgroundJob {
  const { jobs } = shell;
  const name = spec.replace(/^%/, '');
  const job = /^[-+%]?$/.test(name)
    ? jobs.at(name === '-' ? -2 : -1)
    : jobs.find(({ id, text }) => `${id}` === name || text.startsWith(name));
  if (!job) throw new CommandError(`${spec === '%+' ? 'current' : spec}: no such job`);
  return job;
}

/** `kill`, as a builtin or a program. `jobOf` finds the process of `%1`. */
export function kill(task: Task, args: readonly string[], jobOf?: (spec: string) => Task): void {
  const hasName = args[0] === '-s' || args[0] === '-n';
  const name = hasName ? (args[1] ?? '') : args[0]?.startsWith('-') ? args[0].slice(1) : undefined;
  const targets = args.slice(hasName ? 2 : name === undefined ? 0 : 1).filter((arg) => arg !== '--');
  const signal = parseSignal(name ?? 'TERM');
  if (name === 'l' || NEVER_SENT.test(name ?? '')) throw notSimulated(`-${name}`);
  if (!signal && name !== '0') throw new CommandError(`${name}: invalid signal specification`);
  if (targets.length === 0) throw new CommandError('usage: kill [-s sigspec | -sigspec] pid | jobspec ...', 2);
  for (const target of targets) {
    const isJob = target.startsWith('%') && jobOf !== undefined;
    if (!isJob && !/^-?\d+$/.test(target)) throw new CommandError(`${target}: arguments must be process or job IDs`);
    const other = isJob ? jobOf(target) : target === '0' ? task : task.neighbours.get(Math.abs(Number(target)));
    if (!other || other.exitCode !== undefined) {
      const isBusybox = task.machine.flavor === 'busybox';
      throw new CommandError(isBusybox ? `can't kill pid ${target}: No such process` : `(${target}) - No such process`);
    }
    const group = isJob ? !other.sharesGroupWith(task) : Number(target) <= 0;
    // Even SIGKILL does not reach PID 1 from inside its own container.
    if (signal && !(signal === 'KILL' && other.pid === 1)) other.signal(signal, { group });
  }
}

const wait: Builtin = async (shell, args) => {
  const { flags, operands } = parseOptions(args, 'n');
  const { task } = shell;
  let jobs = operands.map((operand) => {
    const job = operand.startsWith('%') ? findJob(shell, operand) : shell.jobs.find((j) => `${j.task.pid}` === operand);
    if (!job) throw new CommandError(`pid ${operand} is not a child of this shell`, 127);
    return job;
  });
  if (operands.length === 0) jobs = shell.jobs.filter((job) => job.task.parentPid === task.pid || !shell.isSubshell);
  const isOver = (): boolean => (flags.has('n') && jobs.some(hasEnded)) || jobs.every(hasEnded);
  while (!isOver()) {
    const [signal] = task.caught;
    if (signal) return 128 + SIGNAL_NUMBERS[signal];
    await task.joinAny(jobs.filter((job) => !hasEnded(job)).map((job) => job.task));
  }
  const waited = flags.has('n') ? jobs.filter(hasEnded).slice(0, 1) : jobs;
  if (!shell.announcesJobs) shell.jobs = shell.jobs.filter((job) => !waited.includes(job));
  return flags.has('n') || operands.length > 0 ? (waited.at(-1)?.task.exitCode ?? 127) : 0;
};

const foreground: Builtin = async (shell, [spec]) => {
  const job = findJob(shell, spec);
  shell.jobs = shell.jobs.filter((other) => other !== job);
  shell.print(`${job.text}\n`);
  try {
    await shell.task.joinAny([job.task]);
  } finally {
    if (!hasEnded(job)) job.task.signal('INT', { group: true });
  }
  return job.task.exitCode ?? 130;
};

function setTrap(shell: Shell, condition: Signal | 'EXIT' | 'ERR', action: string | undefined): void {
  const { dispositions } = shell.task;
  if (action === undefined) shell.traps.delete(condition);
  else shell.traps.set(condition, action);
  if (condition === 'EXIT') {
    // Unlike ash and dash, bash runs its EXIT trap when a signal ends it.
    if (action && shell.dialect === 'bash' && !shell.isInteractive)
      for (const signal of ['INT', 'TERM', 'HUP'] as const) if (!dispositions.has(signal)) shell.task.trap(signal);
  } else if (condition !== 'ERR') {
    if (action === undefined) dispositions.delete(condition);
    else dispositions.set(condition, action ? 'catch' : 'ignore');
  }
}

const trap: Builtin = (shell, words) => {
  const args = words[0] === '--' ? words.slice(1) : words;
  if (args.length === 0 || args[0] === '-p') {
    const label = (name: string): string => (shell.dialect === 'bash' && parseSignal(name) ? `SIG${name}` : name);
    shell.print(joinLines([...shell.traps].map(([name, action]) => `trap -- ${quoteAlways(action)} ${label(name)}`)));
    return 0;
  }
  const [action, ...names] = args.length === 1 ? ['-', ...args] : args;
  for (const name of names.filter((other) => !NEVER_SENT.test(other))) {
    const isSpelledForDash = shell.dialect !== 'dash' || !/^(SIG|ERR)/i.test(name);
    const condition = /^(EXIT|0)$/i.test(name) ? 'EXIT' : name === 'ERR' ? name : parseSignal(name);
    if (/^(DEBUG|RETURN)$/.test(name)) throw notSimulated(name);
    if (!condition || !isSpelledForDash)
      throw new CommandError(`${name}: ${shell.dialect === 'dash' ? 'bad trap' : 'invalid signal specification'}`);
    setTrap(shell, condition, action === '-' ? undefined : action);
  }
  return 0;
};

export const JOB_BUILTINS: Record<string, Builtin> = {
  wait,
  trap,
  fg: foreground,
  kill: async (shell, args) => {
    kill(shell.task, args, (spec) => findJob(shell, spec).task);
    await shell.task.sleep(0);
    return 0;
  },
  jobs: (shell, args) => {
    const { flags } = parseOptions(args, 'lpr');
    const jobs = shell.jobs.filter((job) => !(flags.has('r') && hasEnded(job)));
    const describe = (job: BackgroundJob): string =>
      flags.has('p') ? `${job.task.pid}` : describeJob(shell, job, flags.has('l'));
    shell.print(joinLines(jobs.map(describe)));
    shell.jobs = shell.jobs.filter((job) => !hasEnded(job));
    return 0;
  },
  disown: (shell, [spec]) => {
    const job = findJob(shell, spec);
    shell.jobs = shell.jobs.filter((other) => other !== job);
    return 0;
  },
};
