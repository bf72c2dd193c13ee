import { checkLength, CommandError } from '../errors';
import { openOutput } from '../open';
import { baseName, resolvePath } from '../paths';
import type { Reader, Writer } from '../streams';
import { taskOf } from '../task';
import { echo } from '../text/escapes';
import { parseOptions } from '../text/options';
import { printf } from '../text/printf';
import type { Process, Program } from '../types';
import { argsOf, forEachOperand, isBusybox, isStandardInput, openOperand, print, requireOperands, warn } from './tool';

const TAIL_POLL_MS = 1000;
/** How much `yes` and `seq` write before they let the reader catch up. */
const BATCH_CHARACTERS = 8192;

const orStandardInput = (operands: string[]): string[] => (operands.length > 0 ? operands : ['-']);
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

async function pump(input: Reader, write: (text: string) => void): Promise<void> {
  for (let text; (text = await input.read()) !== undefined;) write(text);
}

const cat: Program = (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'AEeTtnuv', { long: { number: 'n', 'show-all': 'A' } });
  const has = (letters: string): boolean => letters.split('').some((letter) => flags.has(letter));
  const caret = (code: number): string =>
    code < 32 || code === 127 ? `^${String.fromCharCode(code ^ 64)}` : String.fromCharCode(code);
  const visible = (text: string): string =>
    Array.from(new TextEncoder().encode(text), (byte) => (byte > 127 ? `M-${caret(byte - 128)}` : caret(byte))).join(
      '',
    );
  let number = 0;
  const decorate = (line: string): string => {
    let text = has('Avet') ? line.replace(/[^ -~\t\n]+/g, visible) : line;
    if (has('ATt')) text = text.replaceAll('\t', '^I');
    if (has('AEe')) text = text.replace('\n', '$\n');
    return flags.has('n') ? `${String(++number).padStart(6)}\t${text}` : text;
  };
  return forEachOperand(proc, orStandardInput(operands), ['%', "can't open '%'"], async (operand) => {
    const input = openOperand(proc, operand);
    if (flags.size === 0) await pump(input, (text) => proc.stdout.write(text));
    else for (let line; (line = await input.readLine()) !== undefined;) proc.stdout.write(decorate(line));
  });
};

/** The options that `head` and `tail` share, with `-5` for `-n 5`. */
function parseCount(proc: Process, extra: string): ReturnType<typeof parseOptions> & { sign: string; count: number } {
  const args = argsOf(proc).map((arg, i, all) =>
    /^[-+]\d+$/.test(arg) && !/^-\w*[nc]$/.test(all[i - 1] ?? '') ? `-n${arg.replace('-', '')}` : arg,
  );
  const options = parseOptions(args, `n:c:q${extra}`, { long: { lines: 'n', bytes: 'c', quiet: 'q', follow: 'f' } });
  const text = options.flags.get('c') ?? options.flags.get('n') ?? '10';
  const [, sign = '', count] = /^([-+]?)(\d+)$/.exec(text) ?? [];
  if (count) return { ...options, operands: orStandardInput(options.operands), sign, count: Number(count) };
  throw new CommandError(
    `invalid number${isBusybox(proc) ? '' : ` of ${options.flags.has('c') ? 'bytes' : 'lines'}:`} '${text}'`,
  );
}

function headerPrinter(proc: Process, isWanted: boolean): (operand: string) => void {
  let last: string | undefined;
  return (operand) => {
    if (isWanted && operand !== last) proc.stdout.write(`${last === undefined ? '' : '\n'}==> ${operand} <==\n`);
    last = operand;
  };
}

const head: Program = (proc) => {
  const { flags, operands, sign, count } = parseCount(proc, '');
  const units = (text: string): string[] => (flags.has('c') ? text.split('') : linesOf(text));
  const printHeader = headerPrinter(proc, operands.length > 1 && !flags.has('q'));
  return forEachOperand(proc, operands, ["cannot open '%' for reading", '%'], async (operand) => {
    const input = openOperand(proc, operand);
    printHeader(operand);
    if (sign === '-')
      return print(
        proc,
        units(await input.readAll())
          .slice(0, -count || undefined)
          .join(''),
      );
    for (let left = count, text; left > 0 && (text = await (flags.has('c') ? input.read() : input.readLine()));) {
      proc.stdout.write(flags.has('c') ? text.slice(0, left) : text);
      left -= flags.has('c') ? text.length : 1;
    }
    return 0;
  });
};

const tail: Program = async (proc) => {
  const { flags, operands, sign, count } = parseCount(proc, 'fF');
  const printHeader = headerPrinter(proc, operands.length > 1 && !flags.has('q'));
  const shown = new Map<string, number>(flags.has('F') ? operands.map((operand) => [operand, 0]) : []);
  const exitCode = await forEachOperand(
    proc,
    operands,
    ["cannot open '%' for reading", "can't open '%'"],
    async (operand) => {
      const input = openOperand(proc, operand);
      printHeader(operand);
      if (sign === '+' && !flags.has('c') && isStandardInput(operand)) {
        for (let skipped = 1; skipped < count && (await input.readLine()) !== undefined;) skipped++;
        return pump(input, (text) => proc.stdout.write(text));
      }
      const text = await input.readAll();
      const units = flags.has('c') ? text.split('') : linesOf(text);
      proc.stdout.write(units.slice(Math.max(0, sign === '+' ? count - 1 : units.length - count)).join(''));
      if (!isStandardInput(operand)) shown.set(operand, text.length);
    },
  );
  if (!(flags.has('f') || flags.has('F')) || shown.size === 0) return exitCode;
  // Nothing ever arrives in /dev/null, and a container that idles on it should cost nothing.
  shown.delete('/dev/null');
  for (;;) {
    await proc.sleep(shown.size > 0 ? TAIL_POLL_MS : Infinity);
    for (const [operand, length] of shown) {
      const entry = proc.fs.stat(resolvePath(proc.cwd, operand));
      if (entry?.type !== 'file' || entry.text.length === length) continue;
      printHeader(operand);
      proc.stdout.write(entry.text.slice(entry.text.length < length ? 0 : length));
      shown.set(operand, entry.text.length);
    }
  }
};

const tee: Program = async (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'ai', { long: { append: 'a' } });
  const outputs: Writer[] = [proc.stdout];
  const exitCode = await forEachOperand(proc, operands, ['%', '%'], (path) => {
    const standard = path === '/dev/stderr' ? proc.stderr : /^\/dev\/(stdout|tty)$/.test(path) && proc.stdout;
    outputs.push(standard || openOutput(proc.fs, proc.cwd, path, flags.has('a')));
  });
  await pump(taskOf(proc).stdin, (text) => outputs.forEach((output) => output.write(text)));
  return exitCode;
};

const wc: Program = async (proc) => {
  const { flags, operands } = parseOptions(argsOf(proc), 'lwmc', {
    long: { lines: 'l', words: 'w', chars: 'm', bytes: 'c' },
  });
  const letters = flags.size > 0 ? ['l', 'w', 'm', 'c'].filter((letter) => flags.has(letter)) : ['l', 'w', 'c'];
  const rows: [name: string, counts: Record<string, number>][] = [];
  const exitCode = await forEachOperand(proc, orStandardInput(operands), ['%', '%'], async (operand) => {
    const text = await openOperand(proc, operand).readAll();
    const [l, w] = [text.split('\n').length - 1, text.match(/[^ \t-\r]+/g)?.length ?? 0];
    const m = text.replace(/[\udc00-\udfff]/g, '').length;
    rows.push([operands.length > 0 ? ` ${operand}` : '', { l, w, m, c: new TextEncoder().encode(text).length }]);
  });
  const sum = (letter: string): number => rows.reduce((total, [, counts]) => total + (counts[letter] ?? 0), 0);
  const usualWidth = isBusybox(proc) ? 9 : operands.length > 0 ? String(sum('c')).length : 7;
  const width = letters.length === 1 && operands.length < 2 ? 0 : usualWidth;
  if (operands.length > 1) rows.push([' total', Object.fromEntries(letters.map((letter) => [letter, sum(letter)]))]);
  for (const [name, counts] of rows)
    proc.stdout.write(`${letters.map((letter) => String(counts[letter]).padStart(width)).join(' ')}${name}\n`);
  return exitCode;
};

const yes: Program = async (proc) => {
  const line = `${argsOf(proc).join(' ') || 'y'}\n`;
  for (;;) {
    proc.stdout.write(line.repeat(Math.ceil(BATCH_CHARACTERS / line.length)));
    await proc.sleep(0);
  }
};

const seq: Program = async (proc) => {
  // A space in front keeps a negative number from being read as an option.
  const { flags, operands } = parseOptions(
    argsOf(proc).map((arg) => arg.replace(/^-[\d.]/, ' $&')),
    'f:s:w',
  );
  requireOperands(operands, 1);
  const invalid = operands.find((operand) => !operand.trim() || Number.isNaN(Number(operand)));
  if (invalid !== undefined) throw new CommandError(`invalid floating point argument: '${invalid}'`);
  const numbers = operands.map(Number);
  const [first = 1, step = 1] = numbers.slice(0, -1);
  const last = numbers.at(-1) ?? 0;
  if (step === 0) throw new CommandError("invalid Zero increment value: '0'");
  const decimals = Math.min(20, Math.max(0, ...operands.slice(0, -1).map((text) => text.split('.')[1]?.length ?? 0)));
  const width = flags.has('w') ? Math.max(first.toFixed(decimals).length, last.toFixed(decimals).length) : 0;
  const [format, length] = [flags.get('f'), Math.floor((last - first) / step + 1e-9) + 1];
  let text = '';
  for (let index = 0; index < length; index++) {
    const value = (first + index * step).toFixed(decimals);
    text += format ? printf(format, [value], 0).text : value.padStart(width, '0');
    text += index < length - 1 ? (flags.get('s') ?? '\n') : '\n';
    if (text.length < BATCH_CHARACTERS) continue;
    proc.stdout.write(text);
    text = '';
    await proc.sleep(0);
  }
  return print(proc, text);
};

export const TEXT_TOOLS: Record<string, Program> = {
  cat,
  head,
  tail,
  tee,
  wc,
  yes,
  seq,
  // The transcript scrolls, so a pager has nothing to do.
  less: (proc) => proc.run(['cat', ...argsOf(proc).filter((arg) => !/^[-+]./.test(arg))]),
  more: (proc) => proc.run(['less', ...argsOf(proc)]),
  echo: (proc) => print(proc, echo(argsOf(proc), 'bash')),
  printf: (proc) => {
    requireOperands(argsOf(proc), 1);
    const { text, errors } = printf(proc.argv[1] ?? '', proc.argv.slice(2), proc.now());
    for (const error of errors) warn(proc, error);
    return print(proc, text) || Number(errors.length > 0);
  },
  envsubst: async (proc) => {
    const reference = /\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)\}/g;
    const wanted = proc.argv[1] && [...proc.argv[1].matchAll(reference)].map((match) => match[1] ?? match[2]);
    let length = 0;
    const replace = (whole: string, unbraced?: string, braced = ''): string => {
      const text = !wanted || wanted.includes(unbraced ?? braced) ? (proc.env.get(unbraced ?? braced) ?? '') : whole;
      checkLength((length += text.length), "one command's output");
      return text;
    };
    return print(proc, (await proc.stdin.readAll()).replace(reference, replace));
  },
  basename: (proc) => {
    const [path = '', suffix] = argsOf(proc);
    requireOperands(argsOf(proc), 1);
    const name = baseName(path);
    return print(
      proc,
      `${suffix && name !== suffix && name.endsWith(suffix) ? name.slice(0, -suffix.length) : name}\n`,
    );
  },
  dirname: (proc) => {
    requireOperands(argsOf(proc), 1);
    const parent = (path: string): string => {
      const names = path.split('/');
      const last = names.findLastIndex(Boolean);
      return (
        names.slice(0, names.findLastIndex((name, index) => name && index < last) + 1).join('/') ||
        (path.startsWith('/') ? '/' : '.')
      );
    };
    return print(
      proc,
      argsOf(proc)
        .map((path) => `${parent(path)}\n`)
        .join(''),
    );
  },
  clear: (proc) => print(proc, '\x1bc'),
};
