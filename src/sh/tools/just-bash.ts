// The only file that uses just-bash. It is large, so reach it through `loadTextTools`.
import { Bash, defineCommand, type CommandName, type ExecResult, type IFileSystem } from 'just-bash/browser';
import { LIMITS } from '../../base/limits';
import { CommandError, FileError, LimitError, notSimulated } from '../errors';
import { resolvePath } from '../paths';
import { taskOf } from '../task';
import { fromBytes, toBytes } from '../text/bytes';
import type { FileEntry, FileSystem, Process } from '../types';

export interface ToolResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

/** A tool cannot pause, so these bound how long it can hold up everything else. */
const TOOL_LIMITS = {
  maxStringLength: 4 * LIMITS.outputCharacters,
  maxOutputSize: 4 * LIMITS.outputCharacters,
  maxWorkUnits: 5_000_000,
  // A limit in real time would make a result depend on the computer's speed.
  maxExecutionTimeMs: Infinity,
};
/** What a call costs, in shell commands. */
const WORK = { call: 15, perCharacter: 1 / 500, perStep: 1 / 200 };

/** The part of just-bash's file system that its text tools use. */
function adapt(fs: FileSystem, hasStarted: () => boolean): IFileSystem {
  const read = (path: string): string => (path === '/dev/null' ? '' : fs.read(path));
  const write = (path: string, content: string | Uint8Array, encoding: unknown, append: boolean): void => {
    const isBytes = JSON.stringify(encoding ?? '').match(/binary|latin1/);
    const text =
      typeof content !== 'string' ? new TextDecoder().decode(content) : isBytes ? fromBytes(content) : content;
    if (path !== '/dev/null') fs.write(path, text, { append });
  };
  const describe = (entry: FileEntry | undefined): Awaited<ReturnType<IFileSystem['stat']>> => {
    if (!entry) throw Object.assign(new FileError('ENOENT'), { message: 'ENOENT: no such file or directory' });
    return {
      isFile: entry.type === 'file',
      isDirectory: entry.type === 'directory',
      isSymbolicLink: entry.type === 'link',
      mode: entry.mode,
      size: entry.type === 'file' ? toBytes(entry.text).length : 4096,
      mtime: new Date(entry.modified),
    };
  };
  const empty: FileEntry = { type: 'file', text: '', mode: 0o666, modified: 0 };
  const methods: Partial<IFileSystem> = {
    resolvePath,
    readFile: async (path, encoding) =>
      /binary|latin1/.test(JSON.stringify(encoding ?? '')) ? toBytes(read(path)) : read(path),
    readFileBuffer: async (path) => new TextEncoder().encode(read(path)),
    writeFile: async (path, content, encoding) => write(path, content, encoding, false),
    appendFile: async (path, content, encoding) => write(path, content, encoding, true),
    // just-bash first looks for the tool among the files. Finding none, it takes its own.
    exists: async (path) => hasStarted() && fs.stat(path) !== undefined,
    stat: async (path) => describe(path === '/dev/null' ? empty : fs.stat(path)),
    lstat: async (path) => describe(fs.stat(path, { follow: false })),
    readdir: async (path) => fs.list(path),
    realpath: async (path) => path,
    rm: async (path, options) => fs.remove(path, options),
  };
  return methods as IFileSystem;
}

/** Stops an awk or sed program that runs on: just-bash bounds each loop, but not loops within loops. */
class Meter {
  steps = 0;

  hit(): void {
    this.steps++;
    this.check();
  }

  check(): void {
    if (this.steps > LIMITS.toolSteps) throw new LimitError(`${LIMITS.toolSteps} steps in one run`);
  }
}

/**
 * Runs the tool inside a custom command of the same name. That gives the tool's own result and errors, before
 * just-bash's interpreter has reworded them.
 */
async function execute(proc: Process, name: string, args: string[], input: string, meter: Meter): Promise<ExecResult> {
  let running: Promise<ExecResult> | undefined;
  let hasStarted = false;
  const wrapper = defineCommand(name, async (_, context) => {
    hasStarted = true;
    running = context.origCommand!(args);
    await running.catch(() => {});
    return { stdout: '', stderr: '', exitCode: 0 };
  });
  const bash = new Bash({
    fs: adapt(proc.fs, () => hasStarted),
    cwd: proc.cwd,
    env: Object.fromEntries(proc.env),
    commands: [name as CommandName],
    customCommands: [wrapper],
    executionLimits: TOOL_LIMITS,
    defenseInDepth: false,
    coverage: { hit: () => hasStarted && meter.hit() },
  });
  // `find -exec` and awk's pipes would run their commands in just-bash's own shell, on the wall clock.
  bash.registerTransformPlugin({
    name: 'no-nested-commands',
    transform: ({ ast }) => {
      if (hasStarted) throw notSimulated('running a command from this tool');
      return { ast };
    },
  });
  const { stderr } = await bash.exec(name, { stdin: toBytes(input), stdinKind: 'bytes' });
  if (!running) throw new Error(stderr);
  return running;
}

/** Runs one of just-bash's tools on this process's files. */
export async function callTool(proc: Process, name: string, args: string[], input: string): Promise<ToolResult> {
  const meter = new Meter();
  const result = await execute(proc, name, [...args], input, meter).catch((error: Error) => {
    meter.check();
    throw new CommandError(error.message.replace(/^(bash: )?(\w+: )?/, '').trim());
  });
  meter.check();
  const characters = input.length + result.stdout.length;
  await taskOf(proc).spend(WORK.call + characters * WORK.perCharacter + meter.steps * WORK.perStep);
  const isBytes = result.stdoutKind === 'bytes' || result.stdoutEncoding === 'binary';
  return { ...result, stdout: isBytes ? fromBytes(result.stdout) : result.stdout };
}

let matcher: Bash | undefined;

/** The match and its groups, none if there is no match, or undefined for a bad pattern. Its engine never backtracks. */
export async function matchRegex(text: string, regex: string): Promise<string[] | undefined> {
  matcher ??= new Bash({
    commands: ['printf'],
    executionLimits: { maxExecutionTimeMs: Infinity },
    defenseInDepth: false,
  });
  const script = '[[ $text =~ $regex ]] && printf "%s\\0" "${BASH_REMATCH[@]}"';
  const { stdout, exitCode } = await matcher.exec(script, { env: { text, regex } });
  return exitCode > 1 ? undefined : stdout.split('\0').slice(0, -1);
}
