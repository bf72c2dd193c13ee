import { Bash, createCommandContext, type Command, type CommandContext, type IFileSystem } from 'just-bash/browser';
import { LIMITS } from '../../base/limits';
import { CommandError, FileError, LimitError } from '../errors';
import { resolvePath } from '../paths';
import { taskOf } from '../task';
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
};
/** What a call costs, in shell commands. */
const WORK = { call: 15, perCharacter: 1 / 500, perStep: 1 / 200 };

let library: Bash | undefined;
const instance = (): Bash => (library ??= new Bash({ defenseInDepth: false }));

const isAscii = (text: string): boolean => !/[^\0-\x7f]/.test(text);

/** The tools take their input as one character for each UTF-8 byte. */
export function toBytes(text: string): string {
  return isAscii(text)
    ? text
    : Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
}

export function fromBytes(bytes: string): string {
  return isAscii(bytes) ? bytes : new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

/** The part of just-bash's file system that its text tools use. */
function adapt(fs: FileSystem): IFileSystem {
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
    exists: async (path) => fs.stat(path) !== undefined,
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

/** Runs one of just-bash's tools on this process's files. */
export async function callTool(
  proc: Process,
  name: string,
  args: readonly string[],
  input: string,
): Promise<ToolResult> {
  // The public way in is `exec`, which would parse a command line and set up an interpreter for each call.
  const command = (Reflect.get(instance(), 'commands') as Map<string, Command>).get(name) as Command;
  const meter = new Meter();
  const context = createCommandContext({
    fs: adapt(proc.fs),
    cwd: proc.cwd,
    env: new Map(proc.env),
    exportedEnv: Object.fromEntries(proc.env),
    stdin: toBytes(input) as unknown as CommandContext['stdin'],
    executionLimits: TOOL_LIMITS,
    coverage: meter,
  });
  const result = await command.execute([...args], context).catch((error: Error) => {
    meter.check();
    throw new CommandError(error.message.replace(/^(bash: )?(\w+: )?/, '').trim());
  });
  meter.check();
  const characters = input.length + result.stdout.length;
  await taskOf(proc).spend(WORK.call + characters * WORK.perCharacter + meter.steps * WORK.perStep);
  const isBytes = result.stdoutKind === 'bytes' || result.stdoutEncoding === 'binary';
  return { ...result, stdout: isBytes ? fromBytes(result.stdout) : result.stdout };
}

/** The match and its groups, none if there is no match, or undefined for a bad pattern. Its engine never backtracks. */
export async function matchRegex(text: string, regex: string): Promise<string[] | undefined> {
  const script = '[[ $text =~ $regex ]] && printf "%s\\0" "${BASH_REMATCH[@]}"';
  const { stdout, exitCode } = await instance().exec(script, { env: { text, regex } });
  return exitCode > 1 ? undefined : stdout.split('\0').slice(0, -1);
}
