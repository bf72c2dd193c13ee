import { checkLength } from '../errors';
import { taskOf } from '../task';
import type { Process, Program } from '../types';
import { callTool, type ToolResult } from './library';
import { argsOf, isBusybox, isStandardInput } from './tool';

/**
 * How a tool can keep up with an input that has not ended. Output for `lines` depends on each line alone.
 * Output that `grows` is only ever added to, so the tool is run again on all the input so far.
 */
type Streaming = 'lines' | 'grows' | 'none';

interface Call {
  /** The letters and long names of its options. */
  options: Set<string>;
  /** Its pattern, script or program. */
  script: string;
}

interface Filter {
  /** The options that take a value, separated by spaces. */
  valued?: string;
  /** Its first operand is a script, unless -e or -f gives one. */
  scripted?: boolean;
  takesInput?: (call: Call) => boolean;
  streaming?: (call: Call) => Streaming;
  /** Whether it would have stopped reading by now. */
  isFinished?: (
    call: Call,
    rerun: (more: string) => Promise<ToolResult>,
    result: ToolResult,
  ) => boolean | Promise<boolean>;
  /** Respells arguments that just-bash does not know. */
  prepare?: (args: string[], proc: Process) => string[];
}

/** How long to wait for more input before showing what there is. */
const GATHER_MS = 20;

const hasAny = ({ options }: Call, names: string): boolean => names.split(' ').some((name) => options.has(name));

const grep: Filter = {
  valued: 'e f m A B C regexp file max-count include exclude exclude-dir after-context before-context context',
  scripted: true,
  takesInput: (call) => !hasAny(call, 'r R recursive'),
  streaming: (call) => {
    if (hasAny(call, 'c L count')) return 'none';
    const isStateless = [...call.options].every((name) => /^([EFGPehiosvwx]|ignore-case|invert-match)$/.test(name));
    return isStateless ? 'lines' : 'grows';
  },
  isFinished: async (call, rerun, { exitCode, stdout }) =>
    exitCode === 0 &&
    (hasAny(call, 'q l quiet silent') || (hasAny(call, 'm max-count') && (await rerun(stdout)).stdout === stdout)),
  prepare: (args) =>
    args
      .filter((arg) => !/^--(colou?r(=\w+)?|line-buffered|text)$/.test(arg))
      .flatMap(
        (arg) =>
          /^(-[a-zA-Z]+)([ABCm]\d*)$/
            .exec(arg)
            ?.slice(1)
            .map((part, i) => (i ? `-${part}` : part)) ?? arg,
      ),
};

const seconds = (proc: Process): number => Math.floor(proc.now() / 1000);

const FILTERS: Record<string, Filter> = {
  grep,
  egrep: grep,
  fgrep: grep,
  sed: {
    valued: 'e f expression file',
    scripted: true,
    streaming: (call) => {
      if (hasAny(call, 'f z') || /(^|[;{,\s])(\$\s*[!a-z{=]|[NnGw]\b)/.test(call.script)) return 'none';
      return /^s(.)(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1\w*$/.test(call.script) ? 'lines' : 'grows';
    },
    isFinished: async (call, rerun, { stdout }) =>
      /q\s*($|[;}])/.test(call.script) && !call.options.has('n') && (await rerun('\n')).stdout === stdout,
    prepare: (args) => args.filter((arg) => arg !== '-u' && arg !== '--unbuffered'),
  },
  awk: {
    valued: 'F v f',
    scripted: true,
    takesInput: ({ script }) => !/^\s*BEGIN\s*\{/.test(script) || /getline/.test(script) || hasRuleAfterBegin(script),
    streaming: (call) => (call.options.has('f') || /END|getline|>>|RS/.test(call.script) ? 'none' : 'grows'),
    prepare: (args, proc) => args.map((arg) => arg.replaceAll('systime()', `${seconds(proc)}`)),
  },
  jq: {
    valued: 'f arg argjson slurpfile rawfile indent',
    scripted: true,
    takesInput: (call) => !hasAny(call, 'n null-input') || /\binputs?\b/.test(call.script),
    streaming: (call) => (hasAny(call, 's n e slurp null-input') ? 'none' : 'grows'),
    prepare: (args, proc) =>
      args
        .filter((arg) => arg !== '--unbuffered')
        .map((arg) => (/(?<![.$"\w])now\s*[-+|)]|^\(?now$/.test(arg) ? `def now: ${proc.now() / 1000}; ${arg}` : arg)),
  },
  cut: { valued: 'b c d f', streaming: () => 'lines' },
  tr: { streaming: () => 'grows' },
  rev: { streaming: () => 'lines' },
  fold: { valued: 'w', streaming: () => 'lines' },
  expand: { valued: 't', streaming: () => 'lines' },
  nl: { valued: 'b i n s v w', streaming: () => 'grows' },
  uniq: { valued: 'f s w', streaming: ({ options }) => (options.size > 0 ? 'none' : 'grows') },
  sort: { valued: 'k t o' },
  column: { valued: 's o c' },
  paste: {
    valued: 'd',
    prepare: (args) =>
      args.every((arg) => /^-./.test(arg) || arg.length < 3) && !args.includes('-') ? [...args, '-'] : args,
  },
  join: { valued: 't 1 2 a v e o' },
  base64: { valued: 'w' },
  od: { valued: 'A t N' },
  comm: {},
  tac: {},
  md5sum: {},
  sha1sum: {},
  sha256sum: {},
  expr: { takesInput: () => false },
  find: { takesInput: () => false },
  stat: { takesInput: () => false },
  du: { takesInput: () => false },
  tree: { takesInput: () => false },
};

function hasRuleAfterBegin(script: string): boolean {
  let rest = script.replace(/"(\\.|[^"\\])*"/g, '');
  for (let before = ''; before !== rest;) [before, rest] = [rest, rest.replace(/\{[^{}]*\}/g, '\0')];
  return !/^(\s*BEGIN\s*\0;?)+\s*$/.test(rest);
}

/** Finds the options, the script and the files, to know whether the tool reads its standard input. */
function inspect(name: string, filter: Filter, args: string[]): Call & { files: string[] } {
  const valued = filter.valued?.split(' ') ?? [];
  const [options, scripts, files] = [new Set<string>(), [] as string[], [] as string[]];
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    if (arg === '--') {
      files.push(...args.slice(index + 1));
      break;
    }
    if (!/^-./.test(arg)) {
      files.push(arg);
      continue;
    }
    const [long, attached] = arg.startsWith('--') ? arg.slice(2).split('=') : [];
    for (const [position, option] of (long ? [long] : arg.slice(1).split('')).entries()) {
      options.add(option);
      if (!valued.includes(option)) continue;
      const value = (long ? attached : arg.slice(position + 2)) || args[++index];
      if (/^(e|f|regexp|expression|file)$/.test(option)) scripts.push(value ?? '');
      if (name === 'jq' && /arg|file/.test(option)) index++;
      break;
    }
  }
  if (filter.scripted && scripts.length === 0) scripts.push(files.shift() ?? '');
  const isFile = (operand: string): boolean => name !== 'tr' && !(name === 'awk' && /^\w+=/.test(operand));
  return { options, script: scripts.join('\n'), files: files.filter(isFile) };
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
  proc.stdout.write(stdout);
  proc.stderr.write(isBusybox(proc) ? stderr.replace(/^sed: can't read /gm, 'sed: ') : stderr);
  return exitCode;
}

async function stream(
  proc: Process,
  filter: Filter,
  call: Call,
  run: (input: string) => Promise<ToolResult>,
): Promise<number> {
  const isLineWise = filter.streaming?.(call) === 'lines';
  let [input, shown, hasSucceeded] = ['', 0, false];
  for (;;) {
    const { text, hasEnded } = await gather(proc);
    checkLength((input += text).length, 'one input');
    const lines = hasEnded ? input : input.slice(0, input.lastIndexOf('\n') + 1);
    const result = await run(lines);
    hasSucceeded ||= isLineWise && result.exitCode === 0;
    const stdout = result.stdout.slice(shown);
    // jq fails on a document that is only half there, which more input mends.
    const hasFailed = result.stderr !== '' && (filter !== FILTERS.jq || result.exitCode === 3);
    if (hasEnded || hasFailed || (await filter.isFinished?.(call, (more) => run(lines + more), result)))
      return finish(proc, { ...result, stdout, exitCode: hasSucceeded ? 0 : result.exitCode });
    proc.stdout.write(stdout);
    if (isLineWise) input = input.slice(lines.length);
    else shown += stdout.length;
  }
}

function filterProgram(name: string, filter: Filter): Program {
  return async (proc) => {
    const given = argsOf(proc).map((arg) => (isStandardInput(arg) ? '-' : arg));
    const args = filter.prepare?.(given, proc) ?? given;
    const call = inspect(name, filter, args);
    const run = (input: string): Promise<ToolResult> => callTool(proc, name, args, input);
    const hasNoScript = filter.scripted && name !== 'jq' && args.length === 0;
    const readsInput = call.files.length > 0 ? call.files.includes('-') : (filter.takesInput?.(call) ?? true);
    if (!readsInput || hasNoScript || hasAny(call, 'help version')) return finish(proc, await run(''));
    if (call.files.length > 1 || (filter.streaming?.(call) ?? 'none') === 'none')
      return finish(proc, await run(await proc.stdin.readAll()));
    return stream(proc, filter, call, run);
  };
}

/** The text tools that just-bash provides, fed from streams. */
export const FILTER_TOOLS: Record<string, Program> = Object.fromEntries(
  Object.entries(FILTERS).map(([name, filter]) => [name, filterProgram(name, filter)]),
);
