import { LIMITS } from '../../base/limits';
import { checkLength, LimitError } from '../errors';
import { resolvePath } from '../paths';
import { taskOf } from '../task';
import type { Process, Program } from '../types';
import { FILTERS, hasAny, type Call, type Filter } from './filter-table';
import type { ToolResult } from './just-bash';
import { loadTextTools } from './load';
import { argsOf, isBusybox, isStandardInput } from './tool';

interface Arguments extends Call {
  /** One option or value each, as in `-i -A 3` for `-iA3`, because not every tool reads the joined form. */
  args: string[];
  files: string[];
  /** The parts of its script, if options gave them. */
  scripts: string[];
  backupSuffix?: string;
}

/** Runs the tool on an input, with its own script or another. */
type RunTool = (input: string, script?: string) => Promise<ToolResult>;

/** How long to wait for more input before showing what there is. */
const GATHER_MS = 20;

function readArguments(name: string, filter: Filter, given: string[]): Arguments {
  const valued = filter.valued?.split(' ') ?? [];
  const call: Arguments = { options: new Set(), script: '', args: [], files: [], scripts: [] };
  const { scripts } = call;
  const take = (option: string, spelling: string, value: string | undefined): void => {
    call.options.add(option);
    call.args.push(spelling, ...(value === undefined ? [] : [value]));
    if (value !== undefined && /^(e|f|regexp|expression|file)$/.test(option)) scripts.push(value);
  };
  for (let arg, isOver = false; (arg = given.shift()) !== undefined;) {
    if (isOver || !/^-./.test(arg)) {
      call.args.push(arg);
      call.files.push(arg);
    } else if (arg.startsWith('--')) {
      const [option = '', attached] = arg.slice(2).split('=');
      take(option, arg, valued.includes(option) && attached === undefined ? given.shift() : undefined);
      if (attached !== undefined && /^(regexp|expression|file)$/.test(option)) scripts.push(attached);
      isOver = arg === '--';
    } else
      for (const [position, letter] of arg.slice(1).split('').entries()) {
        const rest = arg.slice(position + 2);
        take(letter, `-${letter}`, valued.includes(letter) ? rest || given.shift() : undefined);
        if (name === 'sed' && letter === 'i') call.backupSuffix = rest;
        if (valued.includes(letter) || call.backupSuffix) break;
      }
  }
  if (filter.scripted) call.script = scripts.length > 0 ? scripts.join('\n') : (call.files.shift() ?? '');
  if (name === 'paste' && call.files.length === 0) call.args.push('-');
  return { ...call, files: call.files.filter(filter.isFile ?? (() => true)) };
}

/** Refuses scripts whose cost just-bash does not limit. */
function checkScript(proc: Process, name: string, call: Call): void {
  const read = (path: string): string => {
    const entry = proc.fs.stat(resolvePath(proc.cwd, path));
    return entry?.type === 'file' ? entry.text : path;
  };
  const script = hasAny(call, 'f file') ? call.script.split('\n').map(read).join('\n') : call.script;
  if (script.length > LIMITS.toolScriptCharacters)
    throw new LimitError(`${LIMITS.toolScriptCharacters} characters in a pattern or program`);
  const fields = name === 'awk' ? [...script.matchAll(/\bNF *\+?= *([\d.e]+)|\$\(?([\d.e]+)\)? *=(?!=)/g)] : [];
  if (fields.some(([, count, field]) => Number(count ?? field) > LIMITS.awkFields))
    throw new LimitError(`${LIMITS.awkFields} fields`);
}

/** Waits for input, and a little longer for more. */
async function gather(proc: Process): Promise<{ text: string; hasEnded: boolean }> {
  const first = await proc.stdin.read();
  if (first === undefined) return { text: '', hasEnded: true };
  const deadline = proc.now() + GATHER_MS;
  const text = first + (await taskOf(proc).readingUntil(deadline, () => proc.stdin.readAll()));
  return { text, hasEnded: proc.now() < deadline };
}

function finish(proc: Process, { stdout, stderr, exitCode }: ToolResult): number {
  const isUnreadable = !isBusybox(proc) && /^sed: .*: No such file/.test(stderr);
  proc.stdout.write(stdout);
  proc.stderr.write(isUnreadable ? stderr.replace('sed: ', "sed: can't read ") : stderr.replace(/^(\w+: )\1/, '$1'));
  return isUnreadable ? 2 : exitCode;
}

async function stream(proc: Process, filter: Filter, call: Arguments, runOn: RunTool): Promise<number> {
  const isLineWise = filter.streaming?.(call) === 'lines';
  let [input, shown, hasSucceeded] = ['', 0, false];
  for (;;) {
    const { text, hasEnded } = await gather(proc);
    checkLength((input += text).length, 'one input');
    const lines = hasEnded ? input : input.slice(0, input.lastIndexOf('\n') + 1);
    const run = (more = '', script?: string): Promise<ToolResult> => runOn(lines + more, script);
    const result = await run();
    hasSucceeded ||= isLineWise && result.exitCode === 0;
    const stdout = result.stdout.slice(shown);
    if (hasEnded || result.stderr || (await filter.isFinished?.(call, result, run)))
      return finish(proc, { ...result, stdout, exitCode: hasSucceeded ? 0 : result.exitCode });
    proc.stdout.write(stdout);
    if (isLineWise) input = input.slice(lines.length);
    else shown += stdout.length;
  }
}

function filterProgram(name: string, filter: Filter): Program {
  return async (proc) => {
    const { callTool } = await loadTextTools();
    if (filter.standalone) return finish(proc, await callTool(proc, name, argsOf(proc), ''));
    const given = argsOf(proc).flatMap((arg) => (isStandardInput(arg) ? '-' : (filter.respell?.(arg) ?? arg)));
    const call = readArguments(name, filter, given);
    checkScript(proc, name, call);
    const startedAt = proc.now();
    const rewrite = (script: string): string => filter.rewriteScript?.(script, call.args, startedAt) ?? script;
    const runOn: RunTool = (input, script = call.script) => {
      const args = call.args.map((arg) =>
        arg === call.script ? rewrite(script) : call.scripts.includes(arg) ? rewrite(arg) : arg,
      );
      return callTool(proc, name, args, input);
    };
    if (call.backupSuffix) for (const file of call.files) await proc.run(['cp', file, file + call.backupSuffix]);
    const wantsHelp = hasAny(call, 'help version') || (filter.scripted && call.args.length === 0);
    const readsInput = call.files.length > 0 ? call.files.includes('-') : (filter.takesInput?.(call) ?? true);
    if (!readsInput || wantsHelp) return finish(proc, await runOn(''));
    if (call.files.length > 1 || (filter.streaming?.(call) ?? 'none') === 'none')
      return finish(proc, await runOn(await proc.stdin.readAll()));
    return stream(proc, filter, call, runOn);
  };
}

/** The text tools that just-bash provides, fed from streams. */
export const FILTER_TOOLS: Record<string, Program> = Object.fromEntries(
  Object.entries(FILTERS).map(([name, filter]) => [name, filterProgram(name, filter)]),
);
