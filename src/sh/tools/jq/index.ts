import { byText, isObject, type Json } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { checkLength, CommandError, FileError } from '../../errors';
import { taskOf } from '../../task';
import { parseOptions } from '../../text/options';
import type { Input, Process, Program } from '../../types';
import { argsOf, openOperand, warn } from '../tool';
import { parseFilter } from './parse';
import { loadRegexEngineFor } from './regex';
import { Evaluation } from './run';
import { isTruthy, JqError } from './values';

const LONG = {
  'color-output': 'C',
  'compact-output': 'c',
  'exit-status': 'e',
  'join-output': 'j',
  'monochrome-output': 'M',
  'null-input': 'n',
  'raw-input': 'R',
  'raw-output': 'r',
  slurp: 's',
  'sort-keys': 'S',
  unbuffered: 'M',
};
const STEPS_PER_COMMAND = 50;

function parseJson(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    throw new CommandError(`parse error: Invalid JSON text at '${text.trim().slice(0, 20)}'`, 5);
  }
}

/** Takes `--arg NAME VALUE` and `--argjson NAME JSON` out of the arguments. */
function takeVariables(args: string[]): [string, Json][] {
  const variables: [string, Json][] = [];
  for (let at; (at = args.findIndex((arg) => arg === '--arg' || arg === '--argjson')) >= 0;) {
    const [option, name = '', text] = args.splice(at, 3);
    if (text === undefined) throw new CommandError(`${option} takes two parameters`, 2);
    variables.push([name, option === '--arg' ? text : parseJson(text)]);
  }
  return variables;
}

function open(proc: Process, file: string): Input {
  try {
    return openOperand(proc, file);
  } catch (error) {
    throw error instanceof FileError ? new CommandError(`error: Could not open ${file}: ${error.message}`, 2) : error;
  }
}

/** Where each whole document in `text` ends. */
function documentEnds(text: string): number[] {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|["[\]{}]|[^\s"[\]{}]+/g)) {
    const end = index + token.length;
    if (token === '"' || (end === text.length && !/["\]}]$/.test(token))) break;
    depth += '[{'.includes(token) ? 1 : ']}'.includes(token) ? -1 : 0;
    if (depth <= 0) ends.push(end);
  }
  return ends;
}

/** Each document or line as soon as it is whole, so that a watch streams. */
async function* read(next: Input['read'], asLines: boolean): AsyncGenerator<[value: Json, length: number]> {
  const convert = (text: string): [Json, number] => [asLines ? text.replace(/\n$/, '') : parseJson(text), text.length];
  let pending = '';
  for (let chunk; (chunk = await next()) !== undefined;) {
    pending += chunk;
    let start = 0;
    for (const end of asLines ? [...pending.matchAll(/\n/g)].map(({ index }) => index + 1) : documentEnds(pending))
      yield convert(pending.slice(start, (start = end)));
    // A listing comes whole, so only what is unfinished counts.
    checkLength((pending = pending.slice(start)).length, 'one input');
  }
  if (asLines ? pending : pending.trim()) yield convert(pending);
}

function format(value: Json, indent: number, sortsKeys: boolean): string {
  const sorted = (_: string, item: Json): Json =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => byText(a, b))) : item;
  return JSON.stringify(value, sortsKeys ? sorted : undefined, indent);
}

/** just-bash's jq is silently wrong about `del`, assignment, `unique` and errors, which edits of manifests rely on. */
export const jq: Program = async (proc) => {
  const args = argsOf(proc);
  const variables: [string, Json][] = [['ENV', Object.fromEntries(proc.env)], ...takeVariables(args)];
  const { flags, operands } = parseOptions(args, 'CMRScejnrs', { long: LONG });
  const [source = '.', ...files] = operands;
  const filter = parseFilter(source);
  await loadRegexEngineFor(source);
  let lines = 0;
  let exitCode = flags.has('e') ? 4 : 0;

  const apply = async (input: Json, length = 0): Promise<void> => {
    // Only a listing can be this long. What is made of it may be as long, and goes on in one piece.
    const isListing = length > LIMITS.outputCharacters;
    const evaluation = new Evaluation(variables, proc.now(), isListing ? length : undefined);
    let listing = '';
    const write = (text: string): void =>
      isListing ? checkLength((listing += text).length, 'one listing', length) : proc.stdout.write(text);
    try {
      for (const value of evaluation.results(filter, input)) {
        const isRaw = typeof value === 'string' && (flags.has('r') || flags.has('j'));
        write((isRaw ? value : format(value, flags.has('c') ? 0 : 2, flags.has('S'))) + (flags.has('j') ? '' : '\n'));
        exitCode = flags.has('e') && !isTruthy(value) ? 1 : 0;
      }
    } catch (error) {
      if (!(error instanceof JqError)) throw error;
      warn(proc, `error (at ${flags.has('n') ? '<unknown>' : `${files[0] ?? '<stdin>'}:${lines}`}): ${error.message}`);
      exitCode = 5;
    }
    if (listing) proc.stdout.write(listing, true);
    await taskOf(proc).spend(evaluation.steps / STEPS_PER_COMMAND);
  };

  const slurped: Json[] = [];
  let longest = 0;
  for (const file of flags.has('n') ? [] : files.length > 0 ? files : ['-']) {
    const input = open(proc, file);
    const counting = async (): Promise<string | undefined> => {
      const chunk = await input.read();
      lines += (chunk?.split('\n').length ?? 1) - 1;
      return chunk;
    };
    if (flags.has('R') && flags.has('s')) slurped.push(await input.readAll());
    else
      for await (const [value, length] of read(counting, flags.has('R')))
        if (!flags.has('s')) await apply(value, length);
        else {
          slurped.push(value);
          longest = Math.max(longest, length);
        }
  }
  if (flags.has('n')) await apply(null);
  else if (flags.has('s')) await apply(flags.has('R') ? (slurped as string[]).join('') : slurped, longest);
  return exitCode;
};
