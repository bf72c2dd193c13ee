import { CommandError } from '../errors';
import { resolvePath } from '../paths';
import { assignText } from '../shell/assign';
import { fieldSeparators, separatorPattern } from '../shell/fields';
import type { Builtin, Shell } from '../shell/shell';
import { NAME, toElements } from '../shell/variables';
import type { Reader } from '../streams';
import { echo } from '../text/escapes';
import { parseOptions } from '../text/options';
import { printf } from '../text/printf';

/** Stands for an escaped character while a line is split, so that it separates nothing. */
const ESCAPED = '\0';

/** Splits into at most `count` fields, of which the last takes the rest. */
function splitLine(line: string, separators: string, count: number): string[] {
  const isBlank = (character = 'x'): boolean => ' \t\n'.includes(character) && separators.includes(character);
  let [start, end] = [0, line.length];
  while (isBlank(line[start])) start++;
  while (end > start && isBlank(line[end - 1])) end--;
  const text = line.slice(start, end);
  const fields: string[] = [];
  start = 0;
  for (const match of text.matchAll(separatorPattern(separators))) {
    if (fields.length === count - 1 && match.index + match[0].length < text.length) break;
    fields.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return start < text.length ? [...fields, text.slice(start)] : fields;
}

async function readRecord(input: Reader, terminator: string, flags: Map<string, string>): Promise<[string, boolean]> {
  const limit = Number(flags.get('n') ?? Infinity);
  let text = '';
  for (;;) {
    text += (await input.readLine(terminator)) ?? '';
    if (text.length > limit) {
      input.unread(text.slice(limit));
      return [text.slice(0, limit), true];
    }
    if (!text.endsWith(terminator)) return [text, text.length === limit];
    if (flags.has('r') || !/(?<!\\)(\\\\)*\\\n$/.test(text)) return [text.slice(0, -1), true];
    text = text.slice(0, -2);
  }
}

const read: Builtin = async (shell, args) => {
  const { flags, operands } = parseOptions(args, 'a:d:en:p:rst:u:', { ordered: true });
  const invalid = operands.find((name) => !NAME.test(name.replace(/\[.*\]$/, '')));
  if (invalid !== undefined) throw new CommandError(`\`${invalid}': not a valid identifier`);
  const [{ task }, input] = [shell, shell.input(Number(flags.get('u') ?? 0))];
  if (input.isTerminal) shell.printError(flags.get('p') ?? '');
  const deadline = task.now() + (flags.has('t') ? Math.round(Number(flags.get('t')) * 1000) || 0 : Infinity);
  const terminator = (flags.get('d') ?? '\n').charAt(0) || '\0';
  const [record, isWhole] = await task.readingUntil(deadline, () => readRecord(input, terminator, flags));

  const escaped: string[] = [];
  const line = flags.has('r')
    ? record
    : record.replace(/\\([^]?)/g, (_, next: string) => (escaped.push(next), ESCAPED));
  const array = flags.get('a');
  const split = array !== undefined || operands.length > 0;
  const fields = (split ? splitLine(line, fieldSeparators(shell), array ? Infinity : operands.length) : [line]).map(
    (field) => field.replaceAll(ESCAPED, () => escaped.shift() ?? ''),
  );
  if (array) shell.variables.update(array, { value: toElements(fields) });
  else
    for (const [index, name] of (split ? operands : ['REPLY']).entries())
      await assignText(shell, name, fields[index] ?? '');
  return isWhole ? 0 : task.now() >= deadline ? 142 : 1;
};

const mapfile: Builtin = async (shell, args) => {
  const { flags, operands } = parseOptions(args, 't');
  const lines = (await shell.input().readAll()).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const values = flags.has('t') ? lines.map((line) => line.replace(/\n$/, '')) : lines;
  shell.variables.update(operands[0] ?? 'MAPFILE', { value: toElements(values) });
  return 0;
};

const printfBuiltin: Builtin = async (shell, args) => {
  const target = args[0] === '-v' ? args[1] : undefined;
  const [format, ...values] = args.slice(target ? 2 : args[0] === '--' ? 1 : 0);
  if (format === undefined) throw new CommandError('usage: printf [-v var] format [arguments]', 2);
  const { text, errors } = printf(format, values, shell.task.now());
  for (const error of errors) shell.complain(`printf: ${error}`);
  if (target) await assignText(shell, target, text);
  else shell.print(text);
  return Number(errors.length > 0);
};

function changeDirectory(shell: Shell, args: string[]): number {
  const { operands } = parseOptions(args, 'LP');
  const isBash = shell.dialect === 'bash';
  if (operands.length > 1 && isBash) throw new CommandError('too many arguments');
  const variable = operands[0] === '-' ? 'OLDPWD' : operands.length === 0 ? 'HOME' : undefined;
  const target = variable ? shell.variables.get(variable) : operands[0];
  if (target === undefined) throw new CommandError(`${variable} not set`);
  const path = resolvePath(shell.cwd, target);
  const type = shell.task.fs.stat(path)?.type;
  if (type !== 'directory') {
    const reason = type ? 'Not a directory' : 'No such file or directory';
    if (isBash) throw new CommandError(`${target}: ${reason}`);
    throw new CommandError(`can't cd to ${target}${shell.dialect === 'dash' ? '' : `: ${reason}`}`, 2);
  }
  shell.variables.update('OLDPWD', { value: shell.cwd, exported: true });
  shell.assign('PWD', (shell.cwd = path));
  if (variable === 'OLDPWD') shell.print(`${path}\n`);
  return 0;
}

export const IO_BUILTINS: Record<string, Builtin> = {
  read,
  mapfile,
  readarray: mapfile,
  printf: printfBuiltin,
  cd: changeDirectory,
  echo: (shell, args) => {
    shell.print(echo(args, shell.dialect));
    return 0;
  },
  pwd: (shell) => {
    shell.print(`${shell.cwd}\n`);
    return 0;
  },
};
