import { onVirtualClock } from './awk-program';
import { withSeparators } from './awk-separators';
import type { ToolResult } from './just-bash';
import { withBasicAddresses } from './sed-addresses';

/**
 * How a tool can keep up with an input that has not ended. Output for `lines` depends on each line alone.
 * Output that `grows` is only ever added to, so the tool is run again on all the input so far.
 */
type Streaming = 'lines' | 'grows' | 'none';

export interface Call {
  /** The letters and long names of its options. */
  options: Set<string>;
  /** Its pattern, script or program. */
  script: string;
}

/** Runs the tool again with more input, and perhaps another script. */
type Rerun = (more: string, script?: string) => Promise<ToolResult>;

/** What the lab must know of one of just-bash's tools to feed it from a stream. */
export interface Filter {
  /** The options that take a value, separated by spaces. */
  valued?: string;
  /** Its first operand is a script, unless -e or -f gives one. */
  scripted?: boolean;
  /** Its arguments are an expression, not options and files. */
  standalone?: boolean;
  isFile?: (operand: string) => boolean;
  takesInput?: (call: Call) => boolean;
  streaming?: (call: Call) => Streaming;
  /** Whether the real tool would have stopped reading by now, as `grep -q` does after a match. */
  isFinished?: (call: Call, result: ToolResult, rerun: Rerun) => Promise<boolean>;
  /** Respells an argument that just-bash does not know. */
  respell?: (arg: string) => string | string[];
  /** Changes its script, given its arguments and the virtual time at which the tool started. */
  rewriteScript?: (script: string, args: string[], now: number) => string;
}

export function hasAny({ options }: Call, names: string): boolean {
  return names.split(' ').some((name) => options.has(name));
}

const grep: Filter = {
  valued: 'e f m A B C regexp file max-count include exclude exclude-dir after-context before-context context',
  scripted: true,
  takesInput: (call) => !hasAny(call, 'r R recursive'),
  streaming: (call) => {
    if (hasAny(call, 'c L count')) return 'none';
    const isStateless = [...call.options].every((name) => /^([EFGPehiosvwx]|ignore-case|invert-match)$/.test(name));
    return isStateless ? 'lines' : 'grows';
  },
  isFinished: async (call, { exitCode, stdout }, rerun) => {
    if (exitCode !== 0) return false;
    return hasAny(call, 'q l quiet silent') || (hasAny(call, 'm max-count') && (await rerun(stdout)).stdout === stdout);
  },
  respell: (arg) => {
    if (/^(--(colou?r(=\w+)?|line-buffered|text)|-a)$/.test(arg)) return [];
    // Its regular expressions cannot look behind, but at the start of a pattern \K does the same.
    return arg.replace(/^-(\d+)$/, '-C$1').replace(/^\(\?<=((?:\\.|[^()\\])*)\)/, '$1\\K');
  },
};

const sed: Filter = {
  valued: 'e f expression file',
  scripted: true,
  streaming: (call) => {
    if (hasAny(call, 'f z') || /(^|[;{,\s])(\$\s*[!a-z{=]|[NnGw]\b)/.test(call.script)) return 'none';
    return /^s([/|#])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1\w*$/.test(call.script) ? 'lines' : 'grows';
  },
  // `=` prints each line's number. If one more line of input adds no number, the script has quit.
  isFinished: async ({ script }, _, rerun) =>
    /q\s*($|[;}])/.test(script) &&
    (await rerun('', `=\n${script}`)).stdout === (await rerun('\n', `=\n${script}`)).stdout,
  respell: (arg) => (arg === '-u' || arg === '--unbuffered' ? [] : arg),
  rewriteScript: withBasicAddresses,
};

function hasOnlyBegin(script: string): boolean {
  let rest = script.replace(/"(\\.|[^"\\])*"/g, '');
  for (let before = ''; before !== rest;) [before, rest] = [rest, rest.replace(/\{[^{}]*\}/g, '\0')];
  return /^(\s*BEGIN\s*\0;?)+\s*$/.test(rest);
}

const awk: Filter = {
  valued: 'F v f',
  scripted: true,
  isFile: (operand) => !/^\w+=/.test(operand),
  takesInput: ({ script }) => script.includes('getline') || !hasOnlyBegin(script),
  streaming: (call) => (call.options.has('f') || /END|getline|>>/.test(call.script) ? 'none' : 'grows'),
  isFinished: async ({ script }, _, rerun) => {
    const counting = `{ print NR }\n${script}`;
    return /\bexit\b/.test(script) && (await rerun('', counting)).stdout === (await rerun('\n', counting)).stdout;
  },
  rewriteScript: (script, args, now) => onVirtualClock(withSeparators(script, args), now),
};

export const FILTERS: Record<string, Filter> = {
  grep,
  egrep: grep,
  fgrep: grep,
  sed,
  awk,
  cut: { valued: 'b c d f', streaming: () => 'lines' },
  tr: { isFile: () => false, streaming: () => 'grows' },
  rev: { streaming: () => 'lines' },
  fold: { valued: 'w', streaming: () => 'lines' },
  expand: { valued: 't', streaming: () => 'lines' },
  nl: { valued: 'b i n s v w', streaming: () => 'grows' },
  column: { valued: 's o c' },
  paste: { valued: 'd' },
  join: { valued: 't 1 2 a v e o' },
  base64: { valued: 'w' },
  od: { valued: 'A t N' },
  comm: {},
  tac: {},
  md5sum: {},
  sha1sum: {},
  sha256sum: {},
  expr: { standalone: true },
  find: { standalone: true },
  stat: { standalone: true },
  du: { standalone: true },
  tree: { standalone: true },
};
