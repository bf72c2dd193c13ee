import { LIMITS } from '../../base/limits';
import { Random } from '../../base/random';
import { Table } from '../../base/table';
import { FileError, LimitError } from '../errors';
import { DISCARD, Reader, type Writer } from '../streams';
import type { ForkOptions, Task } from '../task';
import type { Machine, Signal } from '../types';
import type { Command, FunctionDefinition, Statement } from '../syntax/ast';
import { elementsOf, toElements, Variables } from './variables';

export type Dialect = Machine['flavor'];
export type Descriptors = ReadonlyMap<number, Reader | Writer>;

/** Gives its status, or throws `CommandError` for the shell to print after the builtin's name. */
export type Builtin = (shell: Shell, args: string[], name: string) => number | Promise<number>;

/**
 * Commands contain commands: in a loop, in `$(…)`, in `eval`. The code for those reaches the top of the interpreter
 * through its shell, so that imports point one way.
 */
export interface Interpreter {
  runStatements(shell: Shell, statements: readonly Statement[], isLast: boolean): Promise<void>;
  runCommand(shell: Shell, command: Command): Promise<void>;
  builtins: ReadonlyMap<string, Builtin>;
}

export interface BackgroundJob {
  id: number;
  text: string;
  task: Task;
}

export const SHORT_OPTIONS: ReadonlyMap<string, string> = new Map([
  ['a', 'allexport'],
  ['e', 'errexit'],
  ['f', 'noglob'],
  ['u', 'nounset'],
  ['x', 'xtrace'],
  ['C', 'noclobber'],
]);

/** Characters that cost as much work to handle as one command. */
const CHARACTERS_PER_COMMAND = 200;
const CLOSED: Writer = {
  isTerminal: false,
  write: () => {
    throw new FileError('EBADF');
  },
};

/** The state of one shell or subshell. */
export class Shell {
  variables = new Variables();
  functions = new Table<FunctionDefinition>();
  aliases = new Table<string>();
  /** The long names of the `set -o` and `shopt` options that are on. */
  options = new Set<string>();
  /** An empty action ignores the signal. */
  traps = new Map<Signal | 'EXIT' | 'ERR', string>();
  jobs: BackgroundJob[] = [];
  descriptors: Descriptors;
  cwd: string;
  /** `$0`, and then `$1` and the rest. */
  name: string;
  args: string[] = [];
  status = 0;
  pipeStatus: number[] = [];
  /** The status of the last command substitution in the command being expanded. */
  substitutionStatus = 0;
  pid: number;
  lastBackgroundPid: number | undefined;
  startedAt: number;
  line = 1;
  /** Where its commands come from, which decides how errors read and whether they end it. */
  origin: 'terminal' | 'string' | 'file' = 'string';
  isSubshell = false;
  /** Whether `exec` has handed its process to a program, whose errors are then not the shell's. */
  isReplaced = false;
  /** Whether a person is watching, who is told of background jobs. */
  announcesJobs = false;
  functionNames: string[] = [];
  /** Functions and sourced files that `return` could leave. */
  returnDepth = 0;
  loopDepth = 0;
  /** The commands run so far, less the earlier turns of each `while` loop. It tells where in its script the shell is. */
  position = 0;
  /** How far `getopts` has read into a cluster of options such as `-abc`. */
  optionOffset = 0;
  history: readonly string[] = [];
  /** Above zero while a status is being tested, when `set -e` does not apply. */
  testDepth = 0;
  /** Called for a command that was not found, to offer a hint. */
  onMissingCommand: ((name: string) => void) | undefined;
  private depth = 0;
  private work = 0;
  private generator: Random | undefined;

  constructor(
    readonly task: Task,
    readonly dialect: Dialect,
    readonly interpreter: Interpreter,
  ) {
    this.descriptors = new Map([task.stdin, ...task.outputs].entries());
    this.cwd = task.cwd;
    this.name = task.argv[0] ?? 'sh';
    this.pid = task.pid;
    this.startedAt = task.startedAt;
    task.memory = () => [this.position, this.variables.digest(), this.cwd, this.generator?.state, this.args].join(' ');
  }

  get isInteractive(): boolean {
    return this.origin === 'terminal' && !this.isSubshell;
  }

  /** Seeded by where and when the shell started, so that a replay draws the same numbers. */
  get random(): Random {
    const { machine, startedAt, pid } = this.task;
    const seed = (sum: number, letter: string): number => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0;
    return (this.generator ??= new Random(`${machine.hostname} ${startedAt} ${pid}`.split('').reduce(seed, 0)));
  }

  /** The value of a variable, or of a positional or special parameter other than `@` and `*`. */
  lookUp(name: string): string | undefined {
    switch (name) {
      case '?':
        return String(this.status);
      case '#':
        return String(this.args.length);
      case '$':
        return String(this.pid);
      case '!':
        return this.lastBackgroundPid?.toString();
      case '-':
        return [...SHORT_OPTIONS].map(([letter, option]) => (this.options.has(option) ? letter : '')).join('');
      case '0':
        return this.name;
      case 'LINENO':
        return String(this.line);
      case 'RANDOM':
        return this.dialect === 'dash' ? this.variables.get(name) : String(this.random.below(32768));
    }
    if (this.dialect === 'bash') {
      if (name === 'SECONDS') return String(Math.floor((this.task.now() - this.startedAt) / 1000));
      if (name === 'EPOCHSECONDS') return String(Math.floor(this.task.now() / 1000));
      if (name === 'BASHPID') return String(this.isSubshell ? this.task.pid : this.pid);
    }
    return /^\d/.test(name) ? this.args[Number(name) - 1] : (this.variables.get(name) ?? this.elements(name)[0]);
  }

  /** The elements of an array, by key. */
  elements(name: string): Record<string, string> {
    if (name === 'PIPESTATUS') return toElements(this.pipeStatus.map(String));
    if (name === 'FUNCNAME') return toElements(this.functionNames);
    return elementsOf(this.variables.find(name));
  }

  assign(name: string, text: string, key?: string): void {
    if (name === 'SECONDS' && this.dialect === 'bash') this.startedAt = this.task.now() - (Number(text) || 0) * 1000;
    if (name === 'RANDOM') this.random.state = Number(text) | 0;
    if (key !== undefined) this.charge(Object.keys(this.elements(name)).length * 10);
    this.variables.set(name, text, key);
    if (this.options.has('allexport')) this.variables.update(name, { exported: true });
  }

  input(fd = 0): Reader {
    const stream = this.descriptors.get(fd);
    return stream instanceof Reader ? stream : Reader.of('');
  }

  output(fd = 1): Writer {
    const stream = this.descriptors.get(fd);
    return !stream || stream instanceof Reader ? CLOSED : stream;
  }

  print(text: string): void {
    this.charge(text.length);
    this.output().write(text);
  }

  printError(text: string): void {
    (this.output(2) === CLOSED ? DISCARD : this.output(2)).write(text);
  }

  /** Prints an error as this shell words its own. */
  complain(message: string): void {
    const { dialect, origin, line } = this;
    const hasLine = dialect === 'bash' ? origin !== 'terminal' : origin === 'file';
    const place = dialect === 'dash' ? `${line}: ` : hasLine ? `line ${line}: ` : '';
    this.printError(`${this.name}: ${place}${message}\n`);
  }

  /** Counts work on long text toward the budget. */
  charge(characters: number): void {
    this.work += characters / CHARACTERS_PER_COMMAND;
  }

  /** Counts one command toward the budget. Gives a pause to await if the shell has been busy for too long. */
  spend(): Promise<unknown> | undefined {
    this.position++;
    const work = this.work + 1;
    this.work = 0;
    return this.task.spend(work);
  }

  /** Leaves the result in `status`. With `isLast`, nothing follows, so the last program may replace the shell. */
  run(statements: readonly Statement[], isLast = false): Promise<void> {
    return this.interpreter.runStatements(this, statements, isLast);
  }

  /** Runs commands as a condition, where `set -e` does not act on a failure. Gives whether they succeeded. */
  async tested(action: () => Promise<void>): Promise<boolean> {
    this.testDepth++;
    try {
      await action();
      return this.status === 0;
    } finally {
      this.testDepth--;
    }
  }

  async nested<T>(action: () => Promise<T>): Promise<T> {
    if (this.depth >= LIMITS.shellDepth) throw new LimitError(`${LIMITS.shellDepth} nested calls`);
    this.depth++;
    try {
      return await action();
    } finally {
      this.depth--;
    }
  }

  /** How a child starts: with this shell's directory, exported variables and first three descriptors. */
  childOptions(descriptors = this.descriptors): ForkOptions & { stdin: Reader; stdout: Writer; stderr: Writer } {
    const [stdin, stdout, stderr] = [descriptors.get(0), descriptors.get(1), descriptors.get(2)];
    return {
      env: this.variables.environment(),
      cwd: this.cwd,
      stdin: stdin instanceof Reader ? stdin : Reader.of(''),
      stdout: !stdout || stdout instanceof Reader ? CLOSED : stdout,
      stderr: !stderr || stderr instanceof Reader ? DISCARD : stderr,
    };
  }

  /** A copy of this shell in another process. */
  copyTo(task: Task, descriptors: Descriptors): Shell {
    const copy = new Shell(task, this.dialect, this.interpreter);
    copy.variables = this.variables.copy();
    copy.functions = new Table(this.functions.freeze());
    copy.aliases = new Table(this.aliases.freeze());
    copy.options = new Set(this.options);
    copy.jobs = [...this.jobs];
    copy.descriptors = descriptors;
    copy.name = this.name;
    copy.args = this.args;
    copy.status = this.status;
    copy.pipeStatus = this.pipeStatus;
    copy.pid = this.pid;
    copy.lastBackgroundPid = this.lastBackgroundPid;
    copy.startedAt = this.startedAt;
    copy.line = this.line;
    copy.history = this.history;
    copy.origin = this.origin;
    copy.isSubshell = true;
    copy.functionNames = this.functionNames;
    copy.returnDepth = this.returnDepth;
    copy.testDepth = this.testDepth;
    copy.onMissingCommand = this.onMissingCommand;
    copy.depth = this.depth;
    return copy;
  }
}
